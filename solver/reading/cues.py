"""Words that call for a constant, with the catalogue key of the reason."""

import re
from collections.abc import Iterator
from fractions import Fraction

from solver.arithmetic.numbers import PI

_ROUND = "圆(?![珠满规])|[半直]径|π|车轮|[分时秒]针|扇形"
_AROUND = "周长|四周|周围|一[圈周]|[0-9两]圈|围|篱笆|栅栏|花边|边框|铁丝|绕|四边"
_OBLONG = "长方形|矩形|长[^。]*宽|宽[^。]*长"
_BOX = "长方体|宽[^。]*[高深]|[高深][^。]*宽"
_CUBE = "[正立]方体|棱长"
_SURFACE = "表面|侧面|[铁纸]皮|玻璃|纸板|木板|[粉涂]刷|油漆|涂|贴|抹|包装|商标|布|材料"
_FRAME = "棱长[总之的]*和|棱的?[总长]|框架|铁丝|角[铁钢]|[所有条]棱|木条|[彩丝]带|胶带"
_ANGLE = "[0-9少几)][度°]|[顶底内锐钝个]角|∠|度数"
_LEGS = "[腿脚足]|鸡[^。]*兔|兔[^。]*鸡|[龟鹤]"
_LEVELLED = "相等|[一同]样[多重长]|相同|等于"
_CLOCK_FACE = "[时分秒]针|钟面"
_IN_A_ROW = (
    "两[端头]|[每相]隔|间[隔距]|每[相两]|[栽植种插]|锯|[剪截切]成|[0-9几少一二三四五六][楼层]|楼梯|敲|从第|排第|第[0-9几]"
    "|[前后左右][面边]有|[前后左右]数|[0-9][日号][^。]*[0-9][日号]|连续|相邻|握手|[每两]两|循环|淘汰|方阵|最[大小]|余数"
)

# A constant, its reason, and the patterns that must all be found. The first reason to fit is the one given.
_CUES: tuple[tuple[int | Fraction, str, tuple[str, ...]], ...] = (
    (PI, "implied.pi", (_ROUND,)),
    (180, "implied.triangle_angles", ("三角|[顶底]角", _ANGLE)),
    (360, "implied.quadrilateral_angles", ("四边形|梯形", _ANGLE)),
    (180, "implied.polygon_angles", ("边形", "内角")),
    (2, "implied.polygon_angles", ("边形", "内角和")),
    (180, "implied.straight_angle", ("平角|补角|互补",)),
    (360, "implied.full_turn", ("周角|圆心角|扇形",)),
    (90, "implied.right_angle", ("直角|余角|互余|垂直", _ANGLE)),
    (2, "implied.base_angles", ("等腰|[顶底]角", _ANGLE)),
    (30, "implied.clock_face", (_CLOCK_FACE, "[度°角]")),
    (6, "implied.minute_hand", ("分针", "[度°角]")),
    (12, "implied.hour_hand", ("时针",)),
    (60, "implied.hour", ("分针",)),
    (3, "implied.cone", ("圆锥",)),
    (2, "implied.trapezium_area", ("梯形|上底|[上顶]层[^。]*[下底]层|[下底]层[^。]*[上顶]层|渠口",)),
    (2, "implied.triangle_area", ("三角|菱形|对角线", "面积|平方|公顷|高")),
    (2, "implied.two_legs_of_triangle", ("等腰|腰长",)),
    (3, "implied.equilateral", ("等边三角|正三角",)),
    (5, "implied.equal_sides", ("五边形",)),
    (6, "implied.equal_sides", ("六边形",)),
    (8, "implied.equal_sides", ("八边形",)),
    (4, "implied.box_edges", (_BOX, _FRAME)),
    (12, "implied.cube_edges", (_CUBE, _FRAME)),
    (6, "implied.cube_faces", (_CUBE, _SURFACE)),
    (5, "implied.open_cube", (_CUBE, "无盖|没有盖|鱼缸|水[池槽箱]")),
    (2, "implied.cut_faces", ("[锯截切拼分]成|[切锯]开", "表面积")),
    (4, "implied.two_cuts", ("[锯截切拼分]成|[3三]个", "表面积")),
    (2, "implied.opposite_faces", (_BOX, _SURFACE)),
    (4, "implied.four_sides", ("方体|通风管|烟囱|柱子", "正方形|侧面|四[周壁]|通风|烟囱|高[增减]")),
    (2, "implied.rectangle", (_OBLONG + "|平行四边形", _AROUND)),
    (4, "implied.square", ("正方形|方阵|边长|菱形", _AROUND + "|每边|外层")),
    (2, "implied.diameter", (_ROUND,)),
    (4, "implied.quarter_circle", ("圆", "正方形")),
    (2, "implied.squared", ("正方形|边长|方砖|的平方", "面积|平方|砖|公顷")),
    (3, "implied.cubed", (_CUBE + "|的立方", "[体容]积|立方|升")),
    (2, "implied.return_trip", ("往返|来回|返回|[回返]到|[又再]回|一来一|上学[^。]*放学|回家",)),
    (4, "implied.two_return_trips", ("[两2]个?[次趟]?(?:来回|往返)|(?:来回|往返)[两2]|中午[^。]*回家",)),
    (2, "implied.both_sides", ("两[侧旁边面岸]|正反|双面",)),
    (2, "implied.folded", ("对折",)),
    (4, "implied.folded_twice", ("对折[两2二]|对折[^。]*对折",)),
    (8, "implied.folded_thrice", ("对折[三3]",)),
    (2, "implied.half", ("一半|半[价数圆]|中点|减半",)),
    (2, "implied.doubled", ("[加翻双]倍|翻一?番",)),
    (4, "implied.four_legs", (_LEGS, "[兔牛羊猪狗猫马龟蛙象鹿虎狮]|[桌椅]")),
    (2, "implied.two_legs", (_LEGS, "[鸡鸭鹅鸟鹤人雀鸽]")),
    (6, "implied.legs", (_LEGS, "蜻蜓|蚂蚁|昆虫|蝉|蜜蜂|蝴蝶|蚱蜢|蛐蛐|甲虫|瓢虫")),
    (8, "implied.legs", (_LEGS, "蜘蛛|蟹|章鱼")),
    (3, "implied.wheels", ("三轮", "轮[子胎]|个车?轮")),
    (2, "implied.wheels", ("自行车|脚踏车|摩托|机车|单车|两轮", "轮[子胎]|个车?轮")),
    (4, "implied.wheels", ("[汽轿卡]车|四轮", "轮[子胎]|个车?轮")),
    (2, "implied.pair", ("[0-9一两几少每][双对副]|眼睛|耳朵|翅膀|筷子|双[人打]",)),
    (5, "implied.fingers", ("手指",)),
    (12, "implied.dozen", ("[一半两0-9几少每]打(?![字折])|生肖",)),
    (2, "implied.each_pair_once", ("握手|握一次|循环|每两[个人队支名位]|两两|互通",)),
    (2, "implied.levelled", ("给|倒[入进到]|[调放移搬运][入到进]|[拿取]出", _LEVELLED + "|还[多少]|反而")),
    (2, "implied.sum_and_difference", ("共|和[是为]|之和|总|合计", "比[^,。]{1,10}[多少大小长短重轻贵便高][^,。%/]*$|"
     "比[^,。]{1,10}[多少大小长短重轻贵便高][^,。%/]{1,6}[,。]|差[是为0-9]", "各|分别|两|其中|甲")),
    (2, "implied.sum_and_difference", ("[顺逆][水流风]", "静水|水[流速]|风速|船速")),
    (2, "implied.subtraction_parts", ("被减数", "和|相加")),
    (2, "implied.series", ("等差|连续|依次[多少增减]|前一[排层天][多少]|…",)),
    (2, "implied.averaged", ("两[个次]?数的平均|[甲乙丙]、?[乙丙]两?数?的?平均",)),
    (3, "implied.averaged", ("甲、?乙、?丙|三[个科门]|语文、数学、", "平均")),
    (3, "implied.people", ("一家三|三口|爸爸?[、和]?妈妈?|父母", "票|每人|平均|[一全]家|一起")),
    (2, "implied.people", ("爸爸?[、和]?妈妈?|父母|爷爷[、和]?奶奶|夫妻|俩", "票|每人|平均|一起|岁")),
    (4, "implied.people", ("一家四|四口",)),
    (365, "implied.year_days", ("[一全每平0-9去今]年", "每[天日]|[少几一][天日]|日均")),
    (12, "implied.year", ("年(?![级龄纪])", "每个?月|[0-9少几一两]个月|月[平均租薪利工]")),
    (6, "implied.half_year", ("半年", "月")),
    (3, "implied.quarter", ("季", "月")),
    (4, "implied.year_quarters", ("季", "[一全每去今]年")),
    (30, "implied.month_days", ("[个每本上0-9四六九一]月", "每[天日]|[少几一][天日]|日均")),
    (10, "implied.ten_days", ("[上中下]旬",)),
    (7, "implied.week", ("星期|礼拜|[0-9一两二三四每本上这几少]周(?![长岁年围])", "[天日]")),
    (5, "implied.weekdays", ("工作日|(?:周|星期)一[到至](?:周|星期)五",)),
    (24, "implied.day", ("昼夜|全天|整天|次日|第二天[早上凌]|隔天|翌日",)),
    (12, "implied.afternoon", ("下午|晚上|傍晚", "[0-9][时点:]")),
    (100_000, "implied.map_scale", ("比例尺", "千米|公里|km")),
    (100, "implied.metre", ("比例尺", "[0-9少几)](?:米|公尺|m(?!m))")),
    (10, "implied.decimal_point", ("小数点|末尾[^。]*0|[十个]位",)),
    (100, "implied.two_places", ("小数点[^。]*[两二2]位|百位",)),
    (1000, "implied.three_places", ("小数点[^。]*[三3]位",)),
    (10, "implied.discount", ("几[折成]|多少折",)),
    (1000, "implied.thousand", ("千字",)),
    (1, "implied.whole", ("独[做修干完打开]|单独|合[做作修干打]|[单齐]开|工程|分之几|几[折成]",)),
    (1, "implied.one_share", ("倍", "[共和差多少大小]")),
    (1, "implied.one_more_or_fewer", (_IN_A_ROW,)),
    (1, "implied.oneself", ("[和与带跟][^,。]{0,6}[0-9两三四五六][个名位]|自己|包括",)),
    (1, "implied.free_one", ("买[^,。]{1,4}[送赠]",)),
)  # fmt: skip
_COMPILED = tuple(
    (value, key, re.compile(first).search, tuple(re.compile(other).search for other in others))
    for value, key, (first, *others) in _CUES
)


def cued_constants(folded_text: str) -> Iterator[tuple[int | Fraction, str]]:
    for value, key, first, others in _COMPILED:
        if first(folded_text) and all(search(folded_text) for search in others):
            yield value, key
