"""Mail: its transports, reading what players send, and composing what they get."""
