"""The shuffle audit: reading logs of real deals, and testing them against a fair shuffle."""
