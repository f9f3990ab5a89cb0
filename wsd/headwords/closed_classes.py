"""The words that a tagger would not call a noun, verb, adjective or adverb, for corpora that have no tags.

The predictors' stoplists are short on purpose, since *during* or *two* can tell senses apart. These lists add the other
prepositions, conjunctions, pronouns, modal verbs and small numerals. They leave out any that is often a content word
too, such as *like* and *místo*. They are model-written.
"""

from wsd.language import base_language
from wsd.predict.stoplists import FUNCTION_WORDS

_BEYOND_STOPLISTS = {
    "cs": """ačkoli ačkoliv anebo aniž ať avšak během buď cokoli cosi čili čtyři deset devět dle dokud dva jakmile
        jakoby jakožto jakýkoli jakýkoliv jakýsi jeden jednak jelikož jenom jenže jestliže každý kdežto kdokoli kdosi
        kdykoli kolem kolik krom kromě kterýkoli kvůli leč mimo mnoho namísto napříč naproti natož navzdory neboli
        neboť nejen nicméně nikdo nikoli nikoliv nýbrž někdo několik oba ode ohledně onen oproti osm ovšem pět poblíž
        podél poněvadž prý přestože sedm sice skrz skrze šest takovýto takže tenhle tentýž tolik totiž třebaže tři
        tudíž týž uprostřed včetně vedle veškerý vůči vzhledem zatímco žádný""",
    "de": """acht alle anstatt außer außerhalb beide bevor deren derselbe dessen drei dürfen einander einige entlang
        entweder etwas falls fünf gegenüber gemäß hinter indem innerhalb irgendein jedoch jemand jener manch mehrere
        mögen nachdem neben neun nichts niemand obwohl sechs seit seitdem selbst sobald sodass solch sowie sowohl
        trotz vier weder wegen während zehn zwei""",
    "en": """above across against along amid among amongst another anybody anyone anything around behind below beneath
        beside besides beyond cannot despite eight either every everybody everyone everything except five four hers
        herself himself itself might must myself neither nine nobody none nothing off one ought ours ourselves out
        over per seven several since six somebody someone something ten thee themselves thou though three throughout
        thy till toward towards two under unless unto up via whatever whereas whichever whilst whoever within without
        yours yourself""",
    "es": """alguien alguno ambos ante cada cinco cualquier cualquiera cuatro cuyo cuál cuánto diez dos durante hacia
        mediante mientras nada nadie ninguno nueve ocho otro pues qué quién seis según siete sino sobre tras tres
        usted varios vosotros vuestro""",
    "fr": """afin après aucun auquel avant car ceci chacun chaque cinq contre depuis deux dix durant dès envers huit
        jusque lequel lorsque malgré moi ni parce parmi pendant plusieurs puisque quatre quelque quoi quoique rien
        selon sept six soi tandis toi trois vers""",
    "pl": """albo bowiem choć chociaż coś cztery dwa dziesięć dziewięć gdyby gdyż iż jakiś jeden jednak jeżeli każdy
        kilka ktoś ku lecz mimo natomiast nic nikt oba obok oprócz osiem pięć podczas pomiędzy ponad ponieważ poprzez
        poza przeciw przeciwko siebie siedem sześć trzy twój wasz wbrew według więc wobec wokół wszystek wszystko
        wśród zanim zaś żaden żeby""",
    "ru": """благодаря будто ваш ведь вместо вне возле вокруг восемь два девять десять из-за каждый кроме либо любой
        мимо некоторый несколько несмотря никакой никто ничто оба один однако около поскольку потому против пять семь
        сквозь согласно среди твой три хотя четыре шесть""",
    "sk": """avšak deväť desať dva hoci jeden každý keby keďže kvôli kým lebo mimo napriek nejaký než nielen niečo
        niekoľko niekto niektorý nikto nič oba okolo okrem oproti osem počas pokiaľ pretože proti päť sedem sám takže
        tri tvoj vedľa voči vrátane váš všetok šesť štyri žiadny""",
}


def function_words(language: str) -> frozenset[str]:
    """Empty for a language that has no list."""
    code = base_language(language)
    return frozenset(f"{FUNCTION_WORDS.get(code, '')} {_BEYOND_STOPLISTS.get(code, '')}".split())
