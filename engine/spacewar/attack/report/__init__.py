"""What a player reads and sees: options, status, narration and the scene."""
