"""The commands that people mail to the club."""
