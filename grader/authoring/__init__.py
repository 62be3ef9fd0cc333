"""What an author writes, and how it is loaded: an assignment's settings, its checks and their locked cases."""
