"""What people see and type: the command line, the window, pictures and reports."""
