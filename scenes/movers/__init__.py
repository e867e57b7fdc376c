"""Whatever moves a body, behind one record: a built-in method, a user's function or another program."""
