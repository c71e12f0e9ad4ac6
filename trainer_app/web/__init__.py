"""What routes and pages share: the address, replies, slowing guesses."""
