"""Reading and writing maps, tables and campaign files."""
