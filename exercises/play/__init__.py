"""What a child does, move by move: a game with its questions, practice, the robot, the coach."""
