"""Teaches gdb to print Tumbler's entities and worlds. Load it with `source gdb_printers.py`.

`print world` lists the component types and their counts, the resources and the pending events.
`print $tumbler_components(world, entity)` shows what one entity has.
They only read memory, so they work on core files too.
"""

import re
from typing import Any, Iterator, Optional

import gdb

PAGE_SLOTS = 4096
WORLD_TYPES = re.compile(r"tumbler::(World$|Registry<.*>$|ArchetypeWorld<.*>$)")


def elements(array: Any) -> Iterator[Any]:
    return (array["m_data"][index] for index in range(int(array["m_size"])))


def unboxed(array: Any) -> Iterator[Any]:
    return (box["m_object"].dereference() for box in elements(array))


def type_name(type_info: Any) -> str:
    return str(type_info["name"]["_M_str"].string(length=int(type_info["name"]["_M_len"])))


def value_at(address: int, type_info: Any) -> Any:
    """The object itself if gdb knows its type, or else its address."""
    name = type_name(type_info).replace("{anonymous}", "(anonymous namespace)")
    try:
        return gdb.Value(address).cast(gdb.lookup_type(name).pointer()).dereference()
    except gdb.error:
        return f"<at {address:#x}>"


def find_component(pool: Any, slot: int) -> Optional[int]:
    """The address of the slot's component in this pool."""
    index, offset = divmod(slot, PAGE_SLOTS)
    page = pool["m_pages"]["m_data"][index] if index < int(pool["m_pages"]["m_size"]) else 0
    if int(page) == 0 or not int(page["words"][offset // 64]) >> offset % 64 & 1:
        return None
    cell = int(page["cells"]) + offset * int(pool["m_cellSize"])
    if not str(pool["m_type"]["storage"]).endswith("Slab"):
        return cell
    chunk, place = divmod(int(gdb.Value(cell).cast(gdb.lookup_type("unsigned int").pointer()).dereference()), 64)
    return int(pool["m_slab"]["m_chunks"]["m_data"][chunk]["cells"]) + place * int(pool["m_type"]["size"])


class EntityPrinter:
    def __init__(self, entity: Any) -> None:
        self.entity = entity

    def to_string(self) -> str:
        generation = int(self.entity["m_generation"])
        return f"{int(self.entity['m_slot'])}v{generation}" if generation else "null"


class WorldPrinter:
    def __init__(self, world: Any, has_resources: bool) -> None:
        self.world = world
        self.has_resources = has_resources

    def to_string(self) -> str:
        return f"world of {int(self.world['m_entities']['m_count'])} entities"

    def children(self) -> Iterator[tuple[str, Any]]:
        for pool in unboxed(self.world["m_pools"]):
            yield type_name(pool["m_type"]), int(pool["m_count"])
        for value in unboxed(self.world["m_resources"]["m_values"]) if self.has_resources else ():
            if int(value["m_data"]) != 0:
                type_info = value["m_operations"]["type"]
                yield f"resource {type_name(type_info)}", value_at(int(value["m_data"]), type_info)
        for queue in unboxed(self.world["m_events"]["m_queues"]):
            yield f"events {type_name(queue['m_type'])}", int(queue["m_end"] - queue["m_first"])


class ComponentsFunction(gdb.Function):  # type: ignore[misc]
    """$tumbler_components(WORLD, ENTITY) prints the entity's components and returns how many it has."""

    def invoke(self, world: Any, entity: Any) -> int:
        slot = int(entity["m_slot"])
        generations = world["m_entities"]["m_generations"]
        if slot >= int(generations["m_size"]) or generations["m_data"][slot] != entity["m_generation"]:
            raise gdb.GdbError(f"entity {EntityPrinter(entity).to_string()} is not alive")
        found = [(pool["m_type"], find_component(pool, slot)) for pool in unboxed(world["m_pools"])]
        lines = [f"{type_name(info)} = {value_at(address, info)}\n" for info, address in found if address]
        gdb.write("".join(lines))
        return len(lines)


def find_printer(value: Any) -> Optional[object]:
    name = value.type.strip_typedefs().tag or ""
    if name == "tumbler::EntityID":
        return EntityPrinter(value)
    if WORLD_TYPES.match(name):
        return WorldPrinter(value, has_resources=name == "tumbler::World")
    return None


gdb.pretty_printers.append(find_printer)
ComponentsFunction("tumbler_components")
