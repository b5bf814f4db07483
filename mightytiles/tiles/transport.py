"""The cheapest way to give each cell a tile."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import networkx as nx

from mightytiles.tiles.stock import Demand, Stock

# (stack, cost) for every stack that will do.
Prices = tuple[tuple[int, int], ...]


class Want(NamedTuple):
    prices: Prices
    pick: int | None = None  # the stack that the cell had before
    loyalty: int = 0  # what it costs on top to take any other


Shares = dict[Want, list[int]]  # a stack for each of the like wants that gets a tile


def cheapest(wants: Sequence[Want], counts: Sequence[int]) -> tuple[list[int | None], int]:
    """A stack for as many wants as possible, and the least total cost of that.

    Among like wants, the earlier ones get the better tiles.
    """
    shares, cost = shared_out(Counter(wants), counts)
    return dealt(wants, shares), cost


def shared_out(groups: Counter[Want], counts: Sequence[int]) -> tuple[Shares, int]:
    shares = _all_at_their_best(groups, counts) or _by_flow(groups, counts)
    cost = 0
    for want, stacks in shares.items():
        costs = _costs(want)
        stacks.sort(key=costs.__getitem__)
        cost += sum(map(costs.__getitem__, stacks))
    return shares, cost


def dealt(wants: Sequence[Want], shares: Shares) -> list[int | None]:
    queues = {want: iter(stacks) for want, stacks in shares.items()}
    return [next(queues[want], None) for want in wants]


def _costs(want: Want) -> dict[int, int]:
    return {stack: cost + want.loyalty * (stack != want.pick) for stack, cost in want.prices}


def _all_at_their_best(groups: Counter[Want], counts: Sequence[int]) -> Shares:
    """Usually every cell can have one of its cheapest tiles, which needs no flow with costs."""
    stock = Stock(counts)
    demands: dict[Want, Demand] = {}
    for want, number in groups.items():
        costs = _costs(want)
        least = min(costs.values(), default=0)
        demands[want] = tuple(stack for stack, cost in costs.items() if cost == least)
        if stock.take(demands[want], number) < number:
            return {}
    held = {demand: iter(stock.held_by(demand)) for demand in demands.values()}
    return {want: [next(held[demands[want]]) for _ in range(groups[want])] for want in groups}


def _by_flow(groups: Counter[Want], counts: Sequence[int]) -> Shares:
    # Nodes are integers because networkx orders other nodes by their hash. The stacks come first.
    # Wants with the same prices share one node, so the graph stays small when picks differ.
    graph: nx.DiGraph[int] = nx.DiGraph()
    total, sink = groups.total(), len(counts)
    dearest = max((cost + want.loyalty for want in groups for _, cost in want.prices), default=0)
    graph.add_node(sink, demand=total)
    for stack, count in enumerate(counts):
        graph.add_edge(stack, sink, capacity=count, weight=0)
    markets: dict[Prices, int] = {}
    nodes: dict[Want, int] = {}
    for want, number in groups.items():
        if want.prices not in markets:
            market = markets[want.prices] = len(graph)
            graph.add_edge(market, sink, weight=(dearest + 1) * (total + 1))
            graph.add_weighted_edges_from((market, stack, cost) for stack, cost in want.prices)
        node = nodes[want] = len(graph)
        graph.add_node(node, demand=-number)
        graph.add_edge(node, markets[want.prices], weight=want.loyalty)
        graph.add_weighted_edges_from(
            (node, stack, cost) for stack, cost in want.prices if stack == want.pick
        )
    _, flow = nx.network_simplex(graph)

    def stacks_from(node: int) -> list[int]:
        return [to for to, amount in flow[node].items() if to < sink for _ in range(amount)]

    sold = {market: iter(stacks_from(market)) for market in markets.values()}
    shares = {}
    for want, node in nodes.items():
        market = markets[want.prices]
        bought = (next(sold[market], None) for _ in range(flow[node][market]))
        shares[want] = stacks_from(node) + [stack for stack in bought if stack is not None]
    return shares
