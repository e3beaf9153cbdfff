"""Events and options in words: prose, captions, and days laid out for reading."""
