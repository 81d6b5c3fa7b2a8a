"""What command plugins share."""
