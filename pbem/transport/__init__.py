"""Fetching and sending mail: IMAP, SMTP, Maildir, and signing in."""
