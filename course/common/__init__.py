"""What several lessons share, and the library has no use for."""
