"""What the words of Text Mapper's default and Gnomeyland sets mean here."""


def _by_word(**words: str) -> dict[str, str]:
    return {word: meaning for meaning, text in words.items() for word in text.split()}


# Of a hex's pictures, the one that comes first here decides.
PICTURES = _by_word(
    mountain="mountain mountains peak peaks volcano forest-mountain forest-mountains "
    "fir-mountain fir-mountains",
    swamp="swamp swamp2 marsh bog fen lake",
    hills="hill hills forest-hill fir-hill",
    jungle="jungle",
    woods="forest woods tree trees fir firs fir-forest",
    farmland="fields field farm farmland",
    desert="desert dunes",
    tundra="tundra",
    arctic="arctic glacier ice snow",
    grassland="grass grassland",
    plains="plain plains bush bushes brushland",
    sea="sea ocean water",
)
# A colour decides only where there is no picture.
COLORS = _by_word(
    sea="blue light-blue dark-blue",
    swamp="blue-green",
    woods="dark-green",
    grassland="green light-green",
    farmland="soil light-soil dark-soil",
    desert="sand dust",
    hills="rock dark-grey dark-gray",
    plains="grey gray light-grey light-gray empty default coast",
    arctic="white",
)
MARKERS = _by_word(
    city="city large-town",
    castle="castle keep fort fortress",
    town="town",
    village="village thorp hamlet house",
    mine="mine",
    tower="tower",
    shrine="shrine temple",
    ruins="ruin ruins",
    port="port",
    law="law",
    chaos="chaos",
)
RIVERS = ("river", "stream", "creek")
