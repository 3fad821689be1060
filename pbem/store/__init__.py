"""The referee's SQLite file: a small class for each table, and the migrations that shape them."""
