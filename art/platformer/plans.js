// The levels, a character a tile.
//
//   # ground   / % steep slopes   a b c d gentle slopes   = ledge   H ladder   ^ spikes   ~ water
//   P start   D door   L lamp   O owl   1-6 signs   o cog   G gem   + heart   C crate   S spring
//   B beetle   M moth   Tracks: - and | for a lift, x and y for a saw   t u f v i scenery

const lines = (text) => text.split("\n").slice(1);

/** Stretches side by side. Each one's last row goes on down to the bottom of the map. */
function join(height, ...stretches) {
  const columns = stretches.map(lines).map((rows) => {
    const last = rows.at(-1);
    const filled = [...Array(height - rows.length - 2).fill(""), ...rows, last, last];
    return filled.map((row) => row.padEnd(last.length));
  });
  return columns[0].map((_, y) => columns.map((rows) => rows[y]).join(""));
}

export const meadow = join(
  22,
  `
                     o o o
 t   P u    O  f   ab######
###########################`,
  `
          o o       ooo
         o   o
                   =====
 1    ###               t
##########   ###############
##########~~~###############`,
  `
          o o o
       o  u  B
      o /######% o
       /########%
  2   /##########%    L  3
##########################cd
############################`,
  `
                        o o o

                       t    B
      ooo            ###########
                     ###########
                     ###########
      ^^^  u  4 C    ###########
################################`,
  `
           G

      o o     M  o
 L
###---------------###
###               ###
###               ###
###               ###
###~~~~~~~~~~~~~~~###`,
  `
                         G


                        ===
          o o o
       u    B   f
     H##########   ===
     H##########             oo
     H##########        ===
     H##########                   M
     H##########              ===
 5   H##########                      +  L
################                    #######
################                    #######
################                    #######
################  o S o   ^^  B  S  #######
###########################################`,
  `
                  G

                 ooo
 t
####%     o o                   o o o
#####%   o   o          M               t   D  u
######%  B                     ab################
#######cd     B   S       u  ab##################
#####################~~~#########################`,
);

export const tower = lines(`
########################################################
#              v          v                 v          #
#                                                      #
#                                G                     #
#             o o                           o o        #
#                          o   o                 i   i #
#       i    =====               M     o               #
#                                          B       D   #
# |  L  +       xxxxxx                    /#############
# | ###################--------------#  ################
# | ###################              #^^################
# | ###################^^^^^^^^^^^^^^###################
# | ####################################################
# |      v            v         G      v         v     #
# |                                                    #
# |          M                o o o                    #
# |   o o           y        ######            i       #
# |                 y   i    ######                    #
# |  i     ====     y        ######                    #
# |                 y  +   S ######     C   6  L       #
#   ####%  ^^^^^  ###################################H##
#^^^#################################################H##
#####################################################H##
#       v           v            v           v       H #
#                                   G                H #
#                                                    H #
#                        o o   M                   i H #
#                                           o o o    H #
#    i     i   o o o    ====      ====               H #
#                B           ====                    H #
#  P    O    ab#####cd                     xxxxxx    H #
########################^^^^^^^^^^^^^###################
########################################################
########################################################`);
