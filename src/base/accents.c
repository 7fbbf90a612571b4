#include "base/accents.h"

#include "base/bits.h"

typedef struct Accent {
    uint32_t mark;
    const uint_least16_t *pairs; /* each letter, and then that letter with the mark */
} Accent;

static const Accent accents[] = {
    {0x0300, u"AÀEÈIÌNǸOÒUÙWẀYỲaàeèiìnǹoòuùwẁyỳÂẦÊỀÔỒÜǛâầêềôồüǜĂẰăằĒḔēḕŌṐōṑƠỜơờƯỪưừЕЀИЍеѐиѝ"},
    {0x0301, u"AÁCĆEÉGǴIÍKḰLĹMḾNŃOÓPṔRŔSŚUÚWẂYÝZŹaácćeégǵiíkḱlĺmḿnńoópṕrŕsśuúwẃyýzźÂẤÅǺÆǼÇḈÊẾÏḮ"
             u"ÔỐÕṌØǾÜǗâấåǻæǽçḉêếïḯôốõṍøǿüǘĂẮăắĒḖēḗŌṒōṓŨṸũṹƠỚơớƯỨưứΑΆΕΈΗΉΙΊΟΌΥΎΩΏαάεέηήιίοόυύωώ"
             u"ϊΐϋΰГЃКЌгѓкќ"},
    {0x0302, u"AÂCĈEÊGĜHĤIÎJĴOÔSŜUÛWŴYŶZẐaâcĉeêgĝhĥiîjĵoôsŝuûwŵyŷzẑẠẬạậẸỆẹệỌỘọộ"},
    {0x0303, u"AÃEẼIĨNÑOÕUŨVṼYỸaãeẽiĩnñoõuũvṽyỹÂẪÊỄÔỖâẫêễôỗĂẴăẵƠỠơỡƯỮưữ"},
    {0x0304, u"AĀEĒGḠIĪOŌUŪYȲaāeēgḡiīoōuūyȳÄǞÆǢÕȬÖȪÜǕäǟæǣõȭöȫüǖǪǬǫǭȦǠȧǡȮȰȯȱИӢУӮиӣуӯḶḸḷḹṚṜṛṝ"},
    {0x0306, u"AĂEĔGĞIĬOŎUŬaăeĕgğiĭoŏuŭȨḜȩḝАӐЕӖЖӁИЙУЎаӑеӗжӂийуўẠẶạặ"},
    {0x0307, u"AȦBḂCĊDḊEĖFḞGĠHḢIİMṀNṄOȮPṖRṘSṠTṪWẆXẊYẎZŻaȧbḃcċdḋeėfḟgġhḣmṁnṅoȯpṗrṙsṡtṫwẇxẋyẏzżŚṤ"
             u"śṥŠṦšṧſẛṢṨṣṩ"},
    {0x0308, u"AÄEËHḦIÏOÖUÜWẄXẌYŸaäeëhḧiïoötẗuüwẅxẍyÿÕṎõṏŪṺūṻΙΪΥΫιϊυϋІЇАӒЕЁЖӜЗӞИӤОӦУӰЧӴЫӸЭӬаӓеё"
             u"жӝзӟиӥоӧуӱчӵыӹэӭіїӘӚәӛӨӪөӫ"},
    {0x0309, u"AẢEẺIỈOỎUỦYỶaảeẻiỉoỏuủyỷÂẨÊỂÔỔâẩêểôổĂẲăẳƠỞơởƯỬưử"},
    {0x030a, u"AÅUŮaåuůwẘyẙ"},
    {0x030b, u"OŐUŰoőuűУӲуӳ"},
    {0x030c, u"AǍCČDĎEĚGǦHȞIǏKǨLĽNŇOǑRŘSŠTŤUǓZŽaǎcčdďeěgǧhȟiǐjǰkǩlľnňoǒrřsštťuǔzžÜǙüǚƷǮʒǯ"},
    {0x030f, u"AȀEȄIȈOȌRȐUȔaȁeȅiȉoȍrȑuȕѴѶѵѷ"},
    {0x0311, u"AȂEȆIȊOȎRȒUȖaȃeȇiȋoȏrȓuȗ"},
    {0x031b, u"OƠUƯoơuư"},
    {0x0323, u"AẠBḄDḌEẸHḤIỊKḲLḶMṂNṆOỌRṚSṢTṬUỤVṾWẈYỴZẒaạbḅdḍeẹhḥiịkḳlḷmṃnṇoọrṛsṣtṭuụvṿwẉyỵzẓƠỢơợ"
             u"ƯỰưự"},
    {0x0324, u"UṲuṳ"},
    {0x0325, u"AḀaḁ"},
    {0x0326, u"SȘTȚsștț"},
    {0x0327, u"CÇDḐEȨGĢHḨKĶLĻNŅRŖSŞTŢcçdḑeȩgģhḩkķlļnņrŗsştţ"},
    {0x0328, u"AĄEĘIĮOǪUŲaąeęiįoǫuų"},
    {0x032d, u"DḒEḘLḼNṊTṰUṶdḓeḙlḽnṋtṱuṷ"},
    {0x032e, u"HḪhḫ"},
    {0x0330, u"EḚIḬUṴeḛiḭuṵ"},
    {0x0331, u"BḆDḎKḴLḺNṈRṞTṮZẔbḇdḏhẖkḵlḻnṉrṟtṯzẕ"},
    {0x0653, u"\u0627\u0622"},
    {0x0654, u"\u0627\u0623\u0648\u0624\u064a\u0626"},
    {0x0655, u"\u0627\u0625"},
    {0x3099, u"うゔかがきぎくぐけげこごさざしじすずせぜそぞただちぢつづてでとどはばひびふぶへべ"
             u"ほぼゝゞウヴカガキギクグケゲコゴサザシジスズセゼソゾタダチヂツヅテデトドハバヒビ"
             u"フブヘベホボワヷヰヸヱヹヲヺヽヾ"},
    {0x309a, u"はぱひぴふぷへぺほぽハパヒピフプヘペホポ"},
};

/* Hangul syllables are numbered by their first consonant, vowel and last consonant. */
static uint32_t join_hangul(uint32_t letter, uint32_t mark) {
    enum { FIRST = 0x1100, VOWEL = 0x1161, LAST = 0x11a7, SYLLABLE = 0xac00 };
    enum { FIRSTS = 19, VOWELS = 21, LASTS = 28 };
    if (letter - FIRST < FIRSTS && mark - VOWEL < VOWELS)
        return SYLLABLE + ((letter - FIRST) * VOWELS + mark - VOWEL) * LASTS;
    bool is_open = letter - SYLLABLE < FIRSTS * VOWELS * LASTS && (letter - SYLLABLE) % LASTS == 0;
    return is_open && mark > LAST && mark < LAST + LASTS ? letter + mark - LAST : 0;
}

uint32_t accent_join(uint32_t letter, uint32_t mark) {
    for (size_t i = 0; i < LENGTH_OF(accents) && accents[i].mark <= mark; i++)
        for (const uint_least16_t *pair = accents[i].pairs; accents[i].mark == mark && *pair;
             pair += 2)
            if (pair[0] == letter)
                return pair[1];
    return join_hangul(letter, mark);
}
