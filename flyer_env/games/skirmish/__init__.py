"""What attack runs and the Gemini flight rules share: the 3rd and 4th editions, where units decide one at a time."""
