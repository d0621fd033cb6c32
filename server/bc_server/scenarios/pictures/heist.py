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

door              open-door         lamp              tree              table             hall-floor
................  ................  .......GG.......  .....LllL.......  ................  7777777455555554
....BBBBBBBB....  ....BBBBBBBB....  .....GGGGGG.....  ...LLllllLLL....  ................  7666666455555554
..BBtbBtbBtbBB..  ..BBkkkkkkkkBB..  .....GywwyG.....  ..LlllllLllLL...  ................  7666666455555554
.BtBtbBtbBtbBbB.  .BtbkkkkkkkkkkB.  .....GywwyG.....  .LLllLlLLlllLL..  .tttttttttttttt.  7666666455555554
.BtBtbBkkBtbBbB.  .BtbBkkkkkkkkkB.  .....GyyyyG.....  .LlllLLLLLlLLL..  .tbttwwttttrtbt.  7666666455555554
.BGGGGGyyGGGGGB.  .BGGBkkkkkkkkkB.  .....GoyyoG.....  .LLlLLllLLLLLLL.  .tttwccwttrrrtt.  7666666455555554
.BtBtbBtbBtbBbB.  .BtbBkkkkkkkkkB.  ......GGGG......  .LLLLllllLLlLLL.  .ttttwwttttRttt.  7666666455555554
.BtBtbBtbBtbBbB.  .BtbBNNNNNNNNNB.  .......gG.......  .LLLLLllLLLLLLN.  .tbttttttttttbt.  4444444444444444
.BtBtbBtbByyBbB.  .BtyBNNNNNNNNNB.  .......gG.......  ..LLLLLLLLLLLN..  .tttttttttttttt.  5555555477777774
.BtBtbBtbByYBbB.  .BtbBNNNNNNNNNB.  .......gG.......  ..NLLLNLLLLNN...  .bbbbbbbbbbbbbb.  5555555476666664
.BtBtbBtbBtbBbB.  .BtbBnnnnnnnnnB.  .......gG.......  ....NNbBNNN.....  .BBBBBBBBBBBBBB.  5555555476666664
.BGGGGGGGGGGGGB.  .BGGBnllllllnnB.  .......gG.......  ......bB........  ..bB........bB..  5555555476666664
.BtBtbBtbBtbBbB.  .BtbBnlLLLLlnnB.  ......ggGG......  ......bB........  ..bB........bB..  5555555476666664
.BtBtbBtbBtbBbB.  .BtbnnllllllnnB.  .....ggGGGG.....  .....bbBB.......  ..bB........bB..  5555555476666664
.BbBbbBbbBbbBbB.  .BbnnnnnnnnnnnB.  .....GGGGGG.....  ....bB.BBB......  ................  5555555476666664
................  ................  ................  ................  ................  4444444444444444

round,lit-round   guard:entranced   mark:entranced    sleeper:swooned
4444444444444443  ..+..........g..  ..+......ww.....  ..BBBBBBBBBBBB..
4555545555455543  ............egg.  ......---ww.....  ..BtbbbbbbbbtB..
4555545555455543  +.....eeeg..eggg  +....-----N.....  ..bwwwwwwwwwwb..
4444444444444443  .....eeeegg.ebg.  ....yyyyyyyY....  ..bwwwbbbbwwwb..
4554577775554543  ...gggggggggGb..  .....eppppp.....  ..bwwbppppbweb..
4554766667554543  .....SSSSSS..b..  .....ep#pp#.....  ..beePBppBPeeb..
4447666666744443  ...gg--#--gg.b..  .....eppppS.....  ..bccrpppPcccb..
4557666666745543  ..gG---#---GgS..  ...ww#wwww#ww...  ..bwwwwwwwwwwb..
4557666666745543  ..gG-#####-..b..  ..--wwy--yww--..  ..bgggggggggGb..
4447666666744443  ..S.---#---..b..  ..-----yy----N..  ..bggGgggGggGb..
4554766667554543  ....BBB#BBB..b..  ..-----ry----N..  ..bgggggggggGb..
4554544445554543  ....-------..b..  ..p---------Np..  ..bggggGggggGb..
4444444444444443  ....---.---..b..  ...-yyyyyyyyN...  ..bggggggggGGb..
4555545555455543  .....Gg..Gg..b..  ...--------NN...  ..bGGGGGGGGGGb..
4444444444444443  .....Gg..Gg..b..  ...ww#wwww#ww...  ..BBBBBBBBBBBB..
3333333333333333  .....GGG.GGG.B..  .....YY..YY.....  ..B..........B..

bell              captive           the-job
..BBBBBBBBBBBB..  .gG..........gG.  yyyy........yyyy
..BtttttttttbB..  .G.g........g.G.  y..............y
..Bb...YY...bB..  ..g..........g..  y......yy......y
..Bb..yyyY..bB..  ..ee..NNNN..ee..  y.....ywyY.....y
..Bb.ywyyyY.bB..  ..pP.NnnnnN.pP..  ......ywyY......
..Bb.ywyyyY.bB..  ..pP.NpNNpN.pP..  ......yyyY......
..Bb.ywyyyY.bB..  ...pPpRppRPpP...  ......yyyY......
..Bb.yyyyyY.bB..  ...nnpPppPPnn...  .......yY.......
..BbyyyyyyYYbB..  ....nnpwwPnn....  .......yY.......
..BYYYYYYYYYYB..  .....nnPPnN.....  ................
..Bb...gG.c.bB..  .....n-nn-N.....  .......yy.......
..Bb......c.bB..  .....nnnnnN.....  ......yyyY......
..Bb......c.bB..  .....-nNnn-.....  y......YY......y
..Bb......t.bB..  ....NNN..NNN....  y..............y
.BBbb......bbBB.  ..gepP....pPeg..  y..............y
................  .G.g........g.G.  yyyy........yyyy
""")
