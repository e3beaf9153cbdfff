"""What is met: creatures, scripted scenes, chases, threads and Challenges."""
