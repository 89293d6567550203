"""The thesis's Tables 1 to 3 (Lu 2019, chapter 4): training its four models, and weighing the results."""
