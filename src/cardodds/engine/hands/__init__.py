"""The built-ins that read cards."""
