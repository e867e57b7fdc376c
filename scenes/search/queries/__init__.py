"""`check --query`: tests a detection function against ours."""
