"""What people read: journals and logs in each format, and the simulator's report."""
