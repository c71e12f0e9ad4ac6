"""What can be practised: each topic with its questions, its help and its usual mistakes."""
