"""The ways to make, finish, mend and grow a map."""
