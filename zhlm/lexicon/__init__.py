"""What is known of words and characters: readings, scripts and word lists."""
