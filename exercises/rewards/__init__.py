"""What a child earns: stars, the things that they buy, dice colours and the album."""
