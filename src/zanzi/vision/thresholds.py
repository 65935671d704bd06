"""The reader's tuned numbers. docs/reader-figures.md says how to measure a change.

A span is the diameter of a circle that holds most of a die. A slant is the sine of the angle
between a top face's normal and the line of sight. The sizes at which a check looks at a picture
stay beside its code, as do the numbers of calibration and of teaching.
"""

from zanzi.dice import Kind

# These depend on the weights. `python -m training.fit_thresholds` prints them, from new renders.
WEIGHTS = {"face": 1, "tilt": 1, "upright": 1, "close": 3, "pips": 0.5}  # votes
BEYOND_DOUBT: dict[Kind, float] = {"d6": 0.998, "d10": 0.988}  # probability; less gets more views
CLEAN_ERROR: dict[Kind, float] = {"d6": 1.7, "d10": 2.4}  # degrees, on the twin's own dice

# Probabilities, by which the networks' other answers are judged.
POSSIBLE = 0.2  # a spot or a pile is worth another look, and a blur is refused
A_DIE = 0.3  # a spot counts as a die, and so has to be read for sure
LIKELY = 0.5  # taken as true
SURE = 0.9  # asked of all the faces of a throw together
PIP = 0.35  # a peak on the pip map is a pip; renders favour 0.4, at which glare hides real ones
PILED = 0.4  # two dice that touch are a pile, when none is hidden
HAND = 0.85  # a picture has a hand; about 1 in 100 hard renders without one is over this
LEAST_PROBABILITY = 0.0001  # that a witness is taken to give any face

# Finding dice.
LEAST_SPAN = 20  # pixels searched; smaller dice are searched for again, enlarged
SIZE_RANGE = 2.0  # largest span over smallest, among the dice of one throw
CLUMPED = 1.3  # spans; a spot this wide may be a clump of dice
CROWDED = 1.45  # spans; dice this near may have a third between them
SAME_DIE = 0.3  # spans; a die's pips lie within this of its centre
OVERLAP = 0.45  # spans; two flat dice seen from above cannot be nearer
OFF_CENTRE = 0.09  # spans; a view that moves its die this far only serves to centre the next
STRAY_PIP, PLAIN_PIP = 0.5, 0.8  # a dot's contrast, over that of the dice's own pips

# Lying flat.
STEEPEST_SLANT = 0.45  # beyond this, a crop has an up, and only the face network measures a pose
OBLIQUE_SLANT = 0.62  # beyond this, a side of a d6 shows nearly as well as its top
NO_TOP_FACE = 10.0  # degrees of doubt about a die's direction, from which it stands on an edge
LOWEST_LIMIT, HIGHEST_LIMIT = 7.0, 14.0  # degrees from level, with a profile
HIGHEST_ROUGH_LIMIT = 10.0  # degrees, for a die beyond the steepest slant

# Lying flat, with no profile.
ODD = 3.3  # standard errors from the other dice's level
MOST_ERROR = 4.0  # degrees; more would excuse a die in a hand, which is hard to measure too
# A cube slides off what holds it unless it leans by 45° less the angle of friction: 18° at a
# coefficient of 0.5, which measures as a little less. Below that, it is the table that slopes.
LEAST_LEAN = 15.5  # degrees
