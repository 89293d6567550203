"""Words that call for a constant, with the catalogue key of the reason."""

from collections.abc import Iterator
from fractions import Fraction

from solver.core.numbers import PI
from solver.core.patterns import regex
from solver.language.lexicon import ONE_TO_TEN, ROUND_TRIP

# A constant, its reason, and the patterns that must all be found. The first reason to fit is the one given.
Cue = tuple[int | Fraction, str, tuple[str, ...]]

_ROUND = (
    "圆(?![珠满锥])|圆锥[^。]*[径周]|[半直]径|π|车轮|[分时秒]针[^。]*[米分m]"
    "|扇形|[栓拴绑][^。]*草|树干|水波|喷灌|[洒喷]水器|叶片|旋转一周"
)
_AROUND = "周长|四周|周围|[0-9一两三四五]圈|一周|围|篱笆|栅栏|花边|框|铁丝|绕|四边|小棒|护栏"
_OBLONG = "长方形|矩形|平行四边形|宽|边框"
_BOX = "长方体|宽[^。]*[高深]|[高深][^。]*宽"
_CUBE = "[正立]方体|棱长"
_SURFACE = "表面|侧面|[铁纸]皮|玻璃|[纸木]板|[粉涂]刷|油漆|涂|贴|抹|包装|商标|布|材料"
_FRAME = (
    "棱长[总之的]*和|棱的?[总长]和?度|框架|铁丝|角[铁钢]|[所有条]棱"
    "|木条|[彩丝胶]带|边长[的总合]|骨架|吸管|彩灯"
)
_CUT = "[锯截切拼分割]成|[切锯截]开"
_MORE_OR_LESS = "比[^,。]{1,10}(?:[多少大小长短重轻贵高]|便宜)[^,。%/分倍]{1,7}(?:[,。.]|$)|差[是为0-9]"
_STATED_TOTAL = (
    "(?:共|[和计][是为]?|合起来|合买|一套|总[^,。]{0,3})[^,。几少和比]{0,4}[0-9][^比]*(?:比|差)"
    "|其中|两段|相遇|昼|^全班|两天|连[瓶桶]|两人[^,]*共[0-9]"
)
_DAILY = "每[天日]|[少几一][天日]|日均"
_MOVED = "给|[倒调放移搬运流拿][^,。]{0,6}[入到进]|[拿取]出"
_IN_A_ROW = (
    "两[端头]|[每相]隔|间[隔距]|每[相两]|锯|[剪截切]了?[0-9几少]+[次刀]|[成了][0-9几少]+段[^。]*[分秒次]|楼梯|台阶|敲"
    "|[从到住]第?[0-9一二三四五六]+[楼层]|从第|[排是]第|第[几多]|[前后左右][面边]有|[前后左右](?:面|边|往.)?数|连续|相邻|方阵|个结"
    "|正中间|页之间|号到|每边|重叠|前后两|第一个?小时"
)
_PAIRED_OFF = "握手|握一次|循环|每[两2][个人队支名位]|两两|互相?[通寄送赠]|种[^,。]{0,3}车票|条线段|选[2两]"
_TIME_TAKEN = "[0-9](?:个?小时|天|分钟|次)"

_ANGLES: tuple[Cue, ...] = (
    (180, "implied.triangle_angles", ("三角|[顶底]角",)),
    (360, "implied.quadrilateral_angles", ("四边形|梯形",)),
    (180, "implied.polygon_angles", ("边形", "内角")),
    (2, "implied.polygon_angles", ("边形", "内角和")),
    (180, "implied.straight_angle", ("平角|补角|互补|直线|梯形|平行四边",)),
    (360, "implied.full_turn", ("周角|圆心角|扇形|[时分]针|一[圈周]|旋转",)),
    (90, "implied.right_angle", ("直角|余角|互余|垂直",)),
    (2, "implied.base_angles", ("等腰|[顶底]角|相差|比[^,。]{1,8}[大小][0-9]|两个角?是?直角",)),
    (3, "implied.equilateral", ("等边三角|正三角",)),
    (30, "implied.clock_face", ("[时分指]针|钟面",)),
    (6, "implied.minute_hand", ("分针",)),
)
_SOLIDS: tuple[Cue, ...] = (
    (3, "implied.cone", ("圆锥",)),
    (1, "implied.one_share", ("圆锥", "圆柱")),
    (4, "implied.ribbon", ("十字", "[捆扎]")),
    (2, "implied.ribbon", ("十字", "[捆扎]")),
    (4, "implied.box_edges", (_BOX, _FRAME)),
    (12, "implied.cube_edges", (_CUBE, _FRAME)),
    (6, "implied.cube_faces", (_CUBE, _SURFACE)),
    (5, "implied.open_cube", (_CUBE, "无盖|没有?盖|鱼缸|水[池槽箱]")),
    (2, "implied.cut_faces", (_CUT, "表面积")),
    (4, "implied.two_cuts", (_CUT, "表面积", "[3三][个段]")),
    (6, "implied.three_cuts", (_CUT, "表面积", "[4四][个段]")),
    (2, "implied.opposite_faces", (_BOX, _SURFACE)),
    (4, "implied.four_sides", ("方体|通风管|烟囱|柱子", "正方形|周长|侧面|四[周壁]|通风|烟囱|高[增减]")),
    (3, "implied.cubed", (_CUBE, "[体容]积|立方|升|[铸锻熔]|水|小正方体")),
    (2, "implied.squared", (_CUBE, "面积|平方|水")),
)
_SHAPES: tuple[Cue, ...] = (
    (PI, "implied.pi", (_ROUND,)),
    (2, "implied.trapezium_area", ("梯形|上底|渠口",)),
    (2, "implied.triangle_area", ("三角|菱形|对角线|红领巾", "面积|平方|公顷|高|直角边")),
    (3, "implied.three_sides", ("三角形|靠墙", "小棒|正方形")),
    (2, "implied.two_legs_of_triangle", ("等腰|腰长",)),
    (3, "implied.equilateral", ("等边三角|正三角",)),
    (5, "implied.equal_sides", ("五边形",)),
    (6, "implied.equal_sides", ("六边形",)),
    (8, "implied.equal_sides", ("八边形",)),
    (2, "implied.rectangle", (_OBLONG, _AROUND)),
    (4, "implied.square", ("正方形|方阵|边长|菱形", _AROUND + "|每边|外层")),
    (2, "implied.diameter", (_ROUND,)),
    (2, "implied.squared", ("正方形|边长|方砖|方阵", "[面体容]积|平方|多大|升|砖|公顷|方阵|每|[铺剪]")),
)
_LEGS: tuple[Cue, ...] = (
    (4, "implied.four_legs", ("[兔牛羊猪狗猫马龟蛙象鹿虎狮熊鼠驼桌椅]",)),
    (2, "implied.two_legs", ("[鸡鸭鹅鸟鹤人雀鸽]",)),
    (6, "implied.legs", ("蜻蜓|蚂蚁|昆虫|蝉|蜜蜂|蝴蝶|蚱蜢|蛐蛐|甲虫|瓢虫",)),
    (8, "implied.legs", ("蜘蛛|蟹|章鱼",)),
)
_WHEELS: tuple[Cue, ...] = (
    (3, "implied.wheels", ("三轮",)),
    (2, "implied.wheels", ("自行车|脚踏车|摩托|机车|单车|两轮",)),
    (4, "implied.wheels", ("[汽轿卡]车|四轮",)),
)
_TWOS: tuple[Cue, ...] = (
    (2, "implied.return_trip", (f"{ROUND_TRIP}|[返折]回|[回返]到|[又再]回|一来一|回[家来]",)),
    (4, "implied.two_return_trips", (f"{ROUND_TRIP}|回家", "中午")),
    (2, "implied.folded", ("对[折摺]",)),
    (4, "implied.folded_twice", ("[折摺]了?[两2二]次|对[折摺][^。]*对[折摺]",)),
    (8, "implied.folded_thrice", ("对[折摺]了?[三3]",)),
    (2, "implied.half", ("半[价数圆速票盒袋瓶箱桶]|一半|中点|减半",)),
    (2, "implied.doubled", ("[加翻双]倍|翻一?番|[加长快]一倍",)),
    (2, "implied.twice_a_day", ("早、?晚|[早上][^,。]{0,6}[晚下睡].各",)),
    (4, "implied.people", ("双打",)),
    (2, "implied.pair", ("[0-9一两几少每][双对]|副[^。]*[只支]|眼睛|耳朵|翅膀|筷子|双[人打]",)),
)
_FAMILIES: tuple[Cue, ...] = (
    (3, "implied.people", ("一家三|三口|爸爸?[、和]?妈|父母", "票|每人|平均|[一全]家|一起")),
    (2, "implied.people", ("爸爸?[、和]?妈|父母|爷爷[、和]?奶|夫妻|一家", "票|每人|平均|一起|岁")),
    (4, "implied.people", ("一家四|四口",)),
)
_CALENDAR: tuple[Cue, ...] = (
    (365, "implied.year_days", ("[一全每平两去今]年(?![级0-9])|(?<![0-9])[0-9]年(?!级)", _DAILY)),
    (12, "implied.year", ("年(?![级龄纪])", "每个?月|[0-9少几一两]个月|月[平均租薪利工]")),
    (6, "implied.half_year", ("半年", "月")),
    (3, "implied.quarter", ("季", "月")),
    (4, "implied.year_quarters", ("季", "[一全每去今]年")),
    (12, "implied.year", ("四个?季", "每个?月")),
    (30, "implied.month_days", ("[0-9一两三每这上半]个月|[每本上]月|[四六九469]月(?![0-9])", _DAILY)),
    (10, "implied.ten_days", ("[上中下]旬",)),
    (1, "implied.both_days", (f"[0-9{ONE_TO_TEN}][日号][^。]*[0-9{ONE_TO_TEN}][日号]",)),
)
_WEEKS: tuple[Cue, ...] = (
    (
        7,
        "implied.week",
        ("[0-9一两二三四每本上这几少个](?:星期|礼拜|[周週](?![长岁年围]))|[期周]几|的星期", "[天日]"),
    ),
    (5, "implied.weekdays", ("工作日|(?:周|星期)一[到至](?:周|星期)五",)),
)
_CLOCKS: tuple[Cue, ...] = (
    (12, "implied.hour_hand", ("时针",)),
    (60, "implied.hour", ("[分秒]针",)),
    (5, "implied.clock_mark", ("分针", "数字|大格|[走指]到")),
    (24, "implied.day", ("昼|黑夜|全天|整天",)),
)
_SCALES: tuple[Cue, ...] = (
    (100_000, "implied.map_scale", ("千米|公里|km|实际距离[是为]?多少[^厘米分公]",)),
    (100, "implied.metre", ("[0-9少几)](?:平方)?(?:米|公尺|m(?!m))",)),
)
_PLACES: tuple[Cue, ...] = (
    (10, "implied.decimal_point", ("小数点|末尾[^。]*[0零]|[十个]位|位小数[^。]*整数",)),
    (100, "implied.two_places", ("小数点[^。]*[两二2]位|百位",)),
    (1000, "implied.three_places", ("小数点[^。]*[三3]位",)),
    (10, "implied.digits", ("最大的?一位数|最小的?[两二]位数",)),
    (100, "implied.digits", ("最大的?[两二]位数|最小的?三位数",)),
    (1000, "implied.digits", ("最大的?三位数|最小的?四位数",)),
    (10_000, "implied.digits", ("最大的?四位数|最小的?五位数",)),
    (100_000, "implied.digits", ("最大的?五位数|最小的?六位数",)),
    (1, "implied.just_over", ("最大的?.位数",)),
    (1, "implied.one_share", ("小数点|末尾", "[比和差多少]")),
)
_AVERAGES: tuple[Cue, ...] = (
    (3, "implied.averaged", ("甲、?乙、?丙|三[个科门]|语文、数学、",)),
    (2, "implied.averaged", ("两[个次科门]|[甲乙丙]、?[乙丙]|往返|上山",)),
    (1, "implied.whole", ("平均速度",)),
    (1, "implied.single", ("(?:下|加入|加上|去掉|再考)一",)),
)
_COMPARISONS: tuple[Cue, ...] = (
    (2, "implied.sum_and_difference", (_MORE_OR_LESS, _STATED_TOTAL)),
    (2, "implied.subtraction_parts", ("被减数", "和|相加|\\+")),
    (2, "implied.levelled", ("还比|还[多少]|反而|后[^。]*相差", _MOVED)),
)
_OTHERS: tuple[Cue, ...] = (
    (2, "implied.both_sides", ("两[侧旁边面岸]|正反",)),
    (2, "implied.levelled", ("相等|[一同]样[多重长]|相同", _MOVED)),
    (2, "implied.sum_and_difference", ("静水|水[流速]|[风船]速", "[顺逆][水流风]")),
    (
        2,
        "implied.series",
        ("等差|(?:连续|相邻)[^,]*数|依次[多少增减]|前一[排层天][多少]|…|最[上下]面?一?层|顶层",),
    ),
    (2, "implied.each_pair_once", (_PAIRED_OFF,)),
    (3, "implied.second_meeting", ("第二次相遇",)),
    (5, "implied.fingers", ("手指",)),
    (12, "implied.dozen", ("[几少]打(?![字折])|生肖",)),
    (10, "implied.discount", ("[几少][折成]",)),
    (1000, "implied.thousand", ("[几少]千[字元人]",)),
    (
        1,
        "implied.whole",
        (
            "独|单做|成套|合[做作修干打吃运]|[单齐]开|工程|[注放灌]满|分之几|[几少][折成]|可能性|[全总][长数]的|打0",
        ),
    ),
    (1, "implied.whole", (f"{_TIME_TAKEN}.*{_TIME_TAKEN}", "^[^每米]*$", "相遇|速度|效率|同时|一起")),
    (1, "implied.one_share", ("倍|商[是为0-9]", "[共和差多少大小岁]|相加|分给|各买")),
    (2, "implied.people", ("年龄和|和[^,。0-9]{1,5}(?:平分|带)|再平分",)),
    (1, "implied.single", ("[去明]年", "岁")),
    (1, "implied.one_more_or_fewer", (f"{_IN_A_ROW}|{_PAIRED_OFF}|淘汰|…",)),
    (1, "implied.just_over", ("超过|保证|余数|[多少差][0-9][^。]*每", "最[少多大小]|至少|才能")),
    (
        1,
        "implied.oneself",
        ("[和与带跟请][^,。]{0,6}[0-9两三四五六][个名位]|自己|包括|其余[各每]|除了[他她]|在内",),
    ),
    (1, "implied.free_one", ("买[^,。]{1,4}[送赠]",)),
)

# Most problems are on none of these topics, and one look for the topic saves trying its cues.
_TOPICS = {
    "[0-9少几)][度°]|[顶底内锐钝个平周]角|∠|度数": _ANGLES,
    "[体棱锥宽囱]|通风|柱子": _SOLIDS,
    "[形圆径π轮针宽边底腰阵砖栓拴绑]|三角|树干|水波|喷灌|水器|叶片|框": _SHAPES,
    "[腿脚足鹤蹄](?![球踏够])|鸡兔": _LEGS,
    "轮[子胎]|个车?轮": _WHEELS,
    "[回返折摺半双对副翻睛朵膀筷各]|中点|[加一]倍": _TWOS,
    "[爸父爷夫]|一家|[三四]口": _FAMILIES,
    "[月季旬]|年(?!级)": _CALENDAR,
    "[周週期拜]|工作日": _WEEKS,
    "针|昼|黑夜|[全整]天": _CLOCKS,
    "比例尺": _SCALES,
    "小数|末尾|[个十百]位|位数": _PLACES,
    "平均": _AVERAGES,
    "[比差]|被减数": _COMPARISONS,
    "": _OTHERS,
}
_COMPILED = tuple(
    (regex(topic), [(value, key, tuple(map(regex, patterns))) for value, key, patterns in cues])
    for topic, cues in _TOPICS.items()
)


def cued_constants(folded_text: str) -> Iterator[tuple[int | Fraction, str]]:
    for topic, cues in _COMPILED:
        for value, key, patterns in cues if topic.search(folded_text) else ():
            for pattern in patterns:
                if not pattern.search(folded_text):
                    break
            else:
                yield value, key
