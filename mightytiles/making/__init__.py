"""Making, finishing and growing a map: the request, the methods, and the steps that they share."""
