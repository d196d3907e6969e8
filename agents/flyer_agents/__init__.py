"""The learners. Only the modules under `learners`, and `vec_env`, import torch."""
