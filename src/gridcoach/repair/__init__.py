"""A repair from anywhere, as text: read it, and take it apart into changes that can be made one by one."""
