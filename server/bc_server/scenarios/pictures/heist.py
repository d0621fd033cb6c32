"""A furnished town: its watch, its homes and its streets."""

from bc_server.scenarios.pictures.sheet import read_sheet

HEIST = read_sheet("""
guard             guard:unaware     mark              mark:swooned      rich-blood        householder
......rrr....e..  .............g..  .........ww.....  ................  ................  .....wwww.......
.....rreew..wee.  ............egg.  ......nnnww.....  ...........ww...  .......y........  ....wwwwwe......
.....eewwee.weee  ......eeeg..eggg  .....nnnnnN.....  ............w...  ......yYy.......  ...we.wwwee.....
...geeeeeeegwbe.  .....eeeegg.ebg.  ....yyyyyyyY....  ...........ww...  .....yYrYy......  ..y..sssss....y.
.....sskssk..b..  ...gggggggggGb..  .....esssss.....  ........w.......  .....yrrry......  .....sskssk..yoy
.....Sssss...b..  .....SSSSSS..b..  .....eskssk.....  ................  ....yrqrrry.....  ......sssS....w.
...eeuuyuuee.b..  ...ggUUYUUgg.b..  .....essssS.....  .ww.............  ...yYqrrrrYy....  .....wwwwww...w.
..eguuuyuuuges..  ..gGUUUYUUUGgS..  ...wwkwwwwkww...  ..wy...wnnnn....  ...yrqrrrrRy....  ....wwuwwuwwsYYY
..eguyyyyyu..b..  ..gGUYYYYYU..b..  ..nnwwynnywwnn..  .nnypppwnnynnw..  ...yrrrrrrRy....  ....wwuwwuw.....
..s.uuuyuuU..b..  ..S.UUUYUUU..b..  ..nnnnnyynnnnN..  .nnypkpwnnynnwY.  ...yYrrrrRYy....  ....swuwwue.....
....BBByBBB..b..  ....BBBYBBB..b..  ..nnnnnrynnnnN..  .nnypppknyynnkYY  ....yYRRRYy.....  .....wuwwue.....
....uuuUuuU..b..  ....UUUUUUU..b..  ..snnnnnnnnnNs..  .nNypkpwnnynnw..  .....yyyyy......  .....wuwwue.....
....uuU.uuU..b..  ....UUU.UUU..b..  ...nyyyyyyyyN...  ..Ny.PrwnnynNwYY  ................  .....wuwwue.....
.....ge..ge..b..  .....Gg..Gg..b..  ...nnnnnnnnNN...  ...Y...wNNYNNw..  ................  .....eeeeee.....
.....ge..ge..b..  .....Gg..Gg..b..  ...wwkwwwwkww...  ................  ................  .....ss..ss.....
.....GGG.GGG.B..  .....GGG.GGG.B..  .....YY..YY.....  ................  ................  ................

door              open-door         doorway           lamp              tree              table
................  ................  bB444444444444Bb  .......GG.......  .....LllL.......  ................
....BBBBBBBB....  .BBB............  bB555555555555Bb  .....GGGGGG.....  ...LLllllLLL....  ................
..BBtbBtbBtbBB..  .BtbB...........  bB333333333333Bb  .....GywwyG.....  ..LlllllLllLL...  ................
.BtBtbBtbBtbBbB.  .BtbB...........  bB555555555555Bb  .....GywwyG.....  .LLllLlLLlllLL..  .tttttttttttttt.
.BtBtbBkkBtbBbB.  .BGGB...........  bB555555555555Bb  .....GyyyyG.....  .LlllLLLLLlLLL..  .tbttwwttttrtbt.
.BGGGGGyyGGGGGB.  .BtbB...........  bB555555555555Bb  .....GoyyoG.....  .LLlLLllLLLLLLL.  .tttwccwttrrrtt.
.BtBtbBtbBtbBbB.  .BtbB...........  bB555555555555Bb  ......GGGG......  .LLLLllllLLlLLL.  .ttttwwttttRttt.
.BtBtbBtbBtbBbB.  .BtyB...........  bB333333333333Bb  .......gG.......  .LLLLLllLLLLLLN.  .tbttttttttttbt.
.BtBtbBtbByyBbB.  .BtbB...........  bB555555555555Bb  .......gG.......  ..LLLLLLLLLLLN..  .tttttttttttttt.
.BtBtbBtbByYBbB.  .BGGB...........  bB555555555555Bb  .......gG.......  ..NLLLNLLLLNN...  .bbbbbbbbbbbbbb.
.BtBtbBtbBtbBbB.  .BtbB..llllll...  bB555555555555Bb  .......gG.......  ....NNbBNNN.....  .BBBBBBBBBBBBBB.
.BGGGGGGGGGGGGB.  .BtbB..lLLLLl...  bB555555555555Bb  .......gG.......  ......bB........  ..bB........bB..
.BtBtbBtbBtbBbB.  .BbB...llllll...  bB333333333333Bb  ......ggGG......  ......bB........  ..bB........bB..
.BtBtbBtbBtbBbB.  .BB.............  bB777777777777Bb  .....ggGGGG.....  .....bbBB.......  ..bB........bB..
.BbBbbBbbBbbBbB.  ................  bB666666666666Bb  .....GGGGGG.....  ....bB.BBB......  ................
................  ................  BB333333333333BB  ................  ................  ................

hall-floor        round,lit-round   guard:entranced   mark:entranced    sleeper:swooned
7777777455555554  4444444444444443  ..+..........g..  ..+......ww.....  ..BBBBBBBBBBBB..
7666666455555554  4555545555455543  ............egg.  ......---ww.....  ..BtbbbbbbbbtB..
7666666455555554  4555545555455543  +.....eeeg..eggg  +....-----N.....  ..bwwwwwwwwwwb..
7666666455555554  4444444444444443  .....eeeegg.ebg.  ....yyyyyyyY....  ..bwwwbbbbwwwb..
7666666455555554  4554577775554543  ...gggggggggGb..  .....eppppp.....  ..bwwbppppbweb..
7666666455555554  4554766667554543  .....SSSSSS..b..  .....ep#pp#.....  ..beePBppBPeeb..
7666666455555554  4447666666744443  ...gg--#--gg.b..  .....eppppS.....  ..bccrpppPcccb..
4444444444444444  4557666666745543  ..gG---#---GgS..  ...ww#wwww#ww...  ..bwwwwwwwwwwb..
5555555477777774  4557666666745543  ..gG-#####-..b..  ..--wwy--yww--..  ..bgggggggggGb..
5555555476666664  4447666666744443  ..S.---#---..b..  ..-----yy----N..  ..bggGgggGggGb..
5555555476666664  4554766667554543  ....BBB#BBB..b..  ..-----ry----N..  ..bgggggggggGb..
5555555476666664  4554544445554543  ....-------..b..  ..p---------Np..  ..bggggGggggGb..
5555555476666664  4444444444444443  ....---.---..b..  ...-yyyyyyyyN...  ..bggggggggGGb..
5555555476666664  4555545555455543  .....Gg..Gg..b..  ...--------NN...  ..bGGGGGGGGGGb..
5555555476666664  4444444444444443  .....Gg..Gg..b..  ...ww#wwww#ww...  ..BBBBBBBBBBBB..
4444444444444444  3333333333333333  .....GGG.GGG.B..  .....YY..YY.....  ..B..........B..
""")
