"""The town's people, and what else a night there holds."""

from bc_server.scenarios.pictures.sheet import read_sheet

TOWN = read_sheet("""
vampire           peasant           peasant:swooned   peasant:entranced,sleeper:entranced  knight,patrol
................  ................  ................  ....+......+....                     ......rrr....w..
......NNNN......  ......tyyt......  ...........ww...  ......tyyt......                     .....rreew...w..
.....NnnnnN.....  .....tyyyyY.....  ............w...  ..+..tyyyyY..+..                     .....eewwee..w..
..#..NpNNpN..#..  ...tyyyyyyyYY...  ...........ww...  ...tyyyyyyyYY...                     .....eeeeeg..w..
..##.prpprP.##..  .....BsssssB....  ........w.......  .....BpppppB....                     .....gkokok..e..
..###pppppP###..  .....sskssk.....  ................  .....pp#pp#.....                     .....eeekeg..e..
...##-pwwP-##...  ......sssS......  ................  ......pppP......                     ...eegeeegee.e..
...--nnwwnn--...  .....cccccc.....  ..yt............  .....######.....                     ..ewww#ww#eeYyY.
..-#-nnrrnN-#-..  ....ccbccbcc....  .yyyppp.........  ....##-##-####p.                     .uuuuuwrrwwggB..
..-#-nnwwnN-#-..  ...ccctttttcc...  .yyYpkpccttB....  ....##-----.....                     .uuyuurrrrw..B..
.-##pnnnnnNp##-.  ...s.tttttb.s...  .tyYpppccttBtt.B  .....------.....                     .uyyyuwrrww.....
.-##-nnnnnN-##-.  .....BBByBB.....  .tyYpkpcctbBttbB  .....BBByBB.....                     .uuyuUBByBB.....
.-#--NnNNnN--#-.  .....tttttb.....  ..YY.Prccbbbbb.B  .....------.....                     ..uuUwwwwww.....
.--.-NN--NN-.--.  .....ttb.tb.....  ..Y....cp.......  .....---.--.....                     ...U.ge..ge.....
.....NN..NN.....  .....BB..BB.....  ................  .....BB..BB.....                     .....ge..ge.....
.....GG..GG.....  ................  ................  ................                     .....GGG.GGG....

knight:unaware,patrol:unaware  knight:entranced,patrol:entranced  zombie            army,front        priest
................               ...+........+...                   ................  .wwwwww.........  .......w.....y..
......eeew......               ......eeew......                   ......LLB.......  .wwrww...rr.....  ......www...yyy.
.....eewwee.....               .+...eewwee...+.                   .....LlllL......  .wrrrww.reew....  .....wwyww...y..
.....eeeeeg.....               .....eeeeeg.....                   .....llllll.....  .wwrww.eewwee...  .....wyyyw...y..
.....gkkkkk.....               .....gk#k#k.....                   .....lyllrl.....  .b.....eeeeeg...  .....wwyww...Y..
.....eeekeg.....               .....eeekeg.....                   .....LlllLL.....  .b.....gkokok...  .....sskskS..b..
...eegeeegee....               ...eegeeegee....                   ......lkwk......  .b.....eeekeg...  ......ssss...b..
..egUUUUUUUge...               ..eg-------ge...                   ....nnGnnGnlll..  .b...yygeeegyy..  ....wwreerww.b..
..egUUUeUUUge...               ..eg---+---ge...                   ....nGnnnnnLLll.  .beeeywwwrwwwye.  ...wwwrwwrwwws..
..g.UUeeeUU.B...               ..g.--+++--.g...                   ....nnnRnn......  .b...wwwrrrww.e.  ...wwwrwwrwe.b..
....UUUeUUUYyY..               ....---+---.....                   ....nnRrnGllll..  .b...wwwwrwww.g.  ...swwywwywe.b..
....BBByBBB.e...               ....BBByBBB.....                   ....GnnnnN..L...  .b....BByyBB....  ....wwrwwrwe.b..
....UUUUUUU.e...               ....-------.....                   .....B.BBB......  .b....wwwwww....  ....wwwwwwwe.b..
.....ge..ge.e...               .....ge..ge.....                   .....BB.lB......  .b.....ge.ge....  ...wwwwwwwee.b..
.....ge..ge.g...               .....ge..ge.....                   .....lB..B......  .b.....ge.ge....  ...yyyyyyyYY.b..
.....GGG.GGG....               .....GGG.GGG....                   .....LL..LL.....  .b.....GG.GGG...  ................

hound             grave             cry               cross             mist              locked-door
................  ................  ................  ................  ................  6666666666666666
................  ................  ................  ................  ................  5444BBBBBBBB4445
................  ......eeee......  ......####......  ................  ................  44BBtbBtbBtbBB44
..........B..B..  .....eeeegg.....  .....##..##.....  ...yy......yy...  ................  4BtBtbBtbBtbBbB4
.b........bBbB..  ....eeeyyegg....  ..#......##..#..  ...ywy....yyY...  ................  4BtBtbBtbBtbBbB4
.bb......btttb..  ....eeyyyygg....  .#......##....#.  ....ywy..yyY....  ................  4BGGGGGGGGGGGGB4
..b......btrttt.  ....eeeyyegg....  .#.....##.....#.  .....yyyyyY.....  ....+++.........  4BtBtbBtbBtbBbB4
..bttttttrttttk.  ....eeeyyegg....  .#.....##.....#.  ......yyyY......  ...+####+.......  4BtBtbByyBtbBbB4
..btttttttrbwkw.  ....eeeyyegg....  ..#..........#..  ......yyyY......  ................  4BtBtbyBByybBbB4
..bttttttbr.....  ....eeeeeegg....  .......##.......  .....yyYYyy.....  ........+++.....  4BtBtbyyyyYbBbB4
..bbbbbbbtb.....  ....geeeeggG....  .......##.......  ....yyY..Yyy....  .......+####+...  4BtBtbyykyYbBbB4
..bb.B...tb.....  ...LggggggGGL...  ................  ...yyY....YyY...  ................  4BGGGGyyyyYGGGB4
..b..B...tB.....  ..BbBbbBbbBbBB..  ................  ...YY......YY...  ................  4BtBtbBtbBtbBbB4
..b..B...b.B....  ...BBBBBBBBBB...  ................  ................  ................  4BtBtbBtbBtbBbB4
..BB.BB..BB.B...  ................  ................  ................  ................  4BbBbbBbbBbbBbB4
................  ................  ................  ................  ................  3BBBBBBBBBBBBBB3

heartbeat         sleeper
................  ..BBBBBBBBBBBB..
................  ..BtbbbbbbbbtB..
................  ..bwwwwwwwwwwb..
....rr...rr.....  ..bwwwbbbbwwwb..
...rqqr.rrrr....  ..bwwbssssbweb..
...rqrrrrrrR....  ..beeSBssBSeeb..
...rrrrrrrrR....  ..bcccsssScccb..
....rrrrrrR.....  ..bwwwwwwwwwwb..
.....rrrrR......  ..buuuuuuuuuUb..
......rrR.......  ..buuUuuuUuuUb..
.......R........  ..buuuuuuuuuUb..
................  ..buuuuUuuuuUb..
................  ..buuuuuuuuUUb..
................  ..bUUUUUUUUUUb..
................  ..BBBBBBBBBBBB..
................  ..B..........B..
""")
