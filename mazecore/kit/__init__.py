"""What several plugins share. Import the module that you need; the core imports none of them."""
