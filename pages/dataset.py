from solver.ui.dataset.page import show_dataset_page
from solver.ui.page import set_up_page

set_up_page("dataset")
show_dataset_page()
