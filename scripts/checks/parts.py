"""An import-linter contract that reads as a table: each part of the package, and the parts that it may use."""

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output

PACKAGE = "referee"


def part_of(module: str) -> str | None:
    package, _, rest = module.partition(".")
    return rest.partition(".")[0] if package == PACKAGE and rest else None


class MayUse(Contract):
    table = fields.ListField(subfield=fields.StringField())  # "part: other other"
    everywhere = fields.ListField(subfield=fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool) -> ContractCheck:
        rows = (row.partition(":") for row in self.table)
        allowed = {part: {part, *others.split(), *self.everywhere} for part, _, others in rows}
        faults = set()
        for module in graph.modules:
            if (part := part_of(module)) is None:
                continue
            if part not in allowed:
                faults.add(f"{part} has no row in the table")
                continue
            for imported in graph.find_modules_directly_imported_by(module):
                if part_of(imported) not in {None, *allowed[part]}:
                    faults.add(f"{module} imports {imported}, but {part} may not use {part_of(imported)}")
        return ContractCheck(kept=not faults, metadata={"faults": sorted(faults)})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for fault in check.metadata["faults"]:
            output.print_error(fault)
