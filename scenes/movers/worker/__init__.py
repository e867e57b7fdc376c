"""What runs in the user's process: it loads their function, and calls it for each line that it is sent."""
