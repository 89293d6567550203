"""A paper that rules alone solve, so that no test here depends on a model."""

from solver.classroom.editing import make_key
from solver.classroom.files import open_text
from solver.classroom.marking.grids import read_classes
from solver.classroom.marking.report import Report

PAPER = """三年级数学小测
一、计算（共10分）
1. 25+75÷5=
2. 703-267=
二、填空（每题3分）
1. 3千米=（ ）米
2. 59÷7=（ ）……（ ）
3. 1/3+1/4=（ ）"""
NAMES = ["一.1", "一.2", "二.1", "二.2", "二.3"]
RIGHT = ["40", "436", "3000", "8……3", "7/12"]
GRID = """姓名,一.1,一.2,二.1,二.2,二.3
王小明,40,436,3000,8……3,7/12
李小华,20,564,300,8,2/7
陈小丽,20,436,3000米,,0.58
"""


def key_of(pipeline, text=PAPER):
    return make_key(pipeline, open_text(text))


def report_of(key, grid=GRID):
    [answers] = read_classes("class.csv", grid.encode(), key)
    return Report(key, answers)
