"""What the page calls a group of cases, and how it writes a share."""

from solver.core.messages import catalogue
from solver.core.printer import SCHOOL_SIGNS
from solver.research.data.own_files.entries import OWN_PREFIX
from solver.research.evaluation.metrics import interval
from solver.research.failures.tags import CAUSES
from solver.ui.language import t


def name_facet(facet: str) -> str:
    return facet.removeprefix(OWN_PREFIX) if facet.startswith(OWN_PREFIX) else t(f"failures.by_{facet}")


def name_group(facet: str, group: str) -> str:
    """A link may name any group, so one that has no name of its own is shown as it is."""
    if facet.startswith(OWN_PREFIX):
        return group
    if facet == "confusion":
        return " → ".join(SCHOOL_SIGNS.get(operator, operator) for operator in group.split(","))
    if facet == "tag" and group in CAUSES:
        return name_cause(group)
    key = f"status.{group}" if facet == "status" else f"failures.{facet}_{group}"
    if key in catalogue():
        return t(key)
    if facet == "tag":
        return group
    band = f"{group[:-1]}+" if group.endswith("-") else group.replace("-", "–")
    return f"{band}%" if facet == "confidence" else band


def name_cause(cause: str) -> str:
    return t(f"failures.cause_{cause}") if cause in CAUSES else cause


def write_interval(count: int, total: int) -> str:
    low, high = interval(count, total)
    return f"{100 * low:.1f}–{high:.1%}"


def write_count(count: int, total: int) -> str:
    return t("failures.count_of", count=f"{count:,}", total=f"{total:,}")


def write_probability(probability: float) -> str:
    """Finer than elsewhere, since a gold choice's is often small."""
    if probability < 0.001:
        return "<0.1%"
    return ">99.9%" if probability > 0.999 else f"{probability:.1%}"
