"""Files that people read: journals, reports and pictures."""
