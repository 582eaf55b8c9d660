"""Is this fight fair? Playing a scenario many times, perhaps with one value swept, to find out."""

from .figures import Balance, Weighing
from .study import Study, plan_study
from .weighing import weigh

__all__ = ["Balance", "Study", "Weighing", "plan_study", "weigh"]
