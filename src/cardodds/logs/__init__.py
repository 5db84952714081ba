"""Read and write logs of real deals."""
