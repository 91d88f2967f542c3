"""English stop words: grammar, and the few adverbs and light verbs that fit any subject.

The published lists are either too short to keep "really" out of a name, or so long that they
remove subjects ("computer", "fire", "system").
"""

_GRAMMAR = """
a about above across after against all along also although am amid among amongst an and another
any anybody anyone anything anywhere are around as at be because been before behind being below
beside besides between beyond both but by can cannot could despite did do does doing done down
during each either else etc ever every everybody everyone everything everywhere except few for
from further had has have having he hence her here hereby herein hers herself herewith him himself
his how however i if in into is it its itself least less many may me might more most much must my
myself neither no nobody none nor not nothing now nowhere of off on once one ones only onto or
other others otherwise ought our ours ourselves out over own per same several shall she should
since so some somebody someone something somewhere such than that the their theirs them themselves
then there thereby therefore therein thereof thereto these they this those though through
throughout thus till to too toward towards under unless until unto up upon us very via was we were
what whatever when whenever where whereas whereby wherever whether which whichever while whilst
who whoever whom whose why will with within without would yet you your yours yourself yourselves
"""

# What an apostrophe leaves of a contraction, and the same typed without one.
_CONTRACTIONS = """
ain aren couldn d didn doesn don hadn hasn haven isn ll m mustn needn re s shan shouldn t ve wasn
weren wouldn arent cant couldnt didnt doesnt dont hasnt havent im isnt ive shouldnt thats theyre
wasnt wont wouldnt youre
"""

_LIGHT = """
actually again almost already always anyway even get gets getting got just maybe never often oh ok
okay perhaps quite rather really said say saying says sometimes still usually well yeah yes
"""

# Stems that help to group texts, but that tell a reader little as a name.
_BLAND = """
inc corp ltd plc llc gmbh co jan feb mar apr jun jul aug sep sept oct nov dec mln bln
ask come came end feel find found give go goe good great guy know let like look lot made make mean
need new pleas put see seem take tell thank thing think thought time told took tri two use want way
went
"""

BLAND = frozenset(_BLAND.split())
STOP_WORDS = frozenset((_GRAMMAR + _CONTRACTIONS + _LIGHT).split())
