"""Reading and writing everything that users save. All of it works on bytes."""
