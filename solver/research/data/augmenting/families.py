"""People and things that can stand in for one another in a story."""

import re
from typing import NamedTuple


class Family(NamedTuple):
    members: tuple[str, ...]
    pattern: re.Pattern[str]


def _family(members: str, unless_before: str = "$^") -> Family:
    words = tuple(members.split())
    return Family(
        words, re.compile(f"(?:{'|'.join(sorted(words, key=len, reverse=True))})(?!{unless_before})")
    )


CHILDREN = _family(
    "小明 小华 小红 小丽 小刚 小强 小芳 小军 小亮 小英 小玲 小兰 小东 小林 小敏 小云 小杰 小美 小伟 小燕 "
    "小芬 小平 小丁 小青 小宇 李明 王芳 张华 李华 王强 明明 红红 丽丽 芳芳 亮亮 东东 兰兰 淘气 笑笑",
    "[花旗球星虫色菜]",
)
ADULTS = _family(
    "王师傅 李师傅 张师傅 刘师傅 王老师 李老师 张老师 陈老师 王叔叔 李叔叔 张叔叔 王阿姨 李阿姨 张阿姨 "
    "王大伯 李大伯 张大伯 王大爷 李大爷 张大爷 王爷爷 李爷爷 张爷爷 王奶奶 李奶奶 张奶奶"
)
THINGS = (
    _family("苹果树 梨树 桃树 杏树 枣树 橘树"),
    _family("杨树 柳树 松树 柏树 槐树 樟树"),
    _family("苹果 梨子 梨 橘子 桔子 香蕉 桃子 西瓜 葡萄 草莓 菠萝", "[树园汁糖]|子树"),
    _family("白菜 萝卜 黄瓜 茄子 西红柿 土豆 青菜"),
    _family("足球 篮球 排球 皮球 网球"),
    _family("故事书 科技书 文艺书 连环画 漫画书 童话书"),
    _family("红花 黄花 蓝花 紫花 白花"),
    _family("月季花 菊花 兰花 牡丹花 玫瑰花"),
    _family("红球 黄球 白球 蓝球 绿球"),
    _family("白兔 灰兔 黑兔"),
    _family("鸡 鸭 鹅", "[蛋场舍]"),
    _family("钢笔 圆珠笔 铅笔 毛笔 彩笔", "盒"),
    _family("上衣 裤子 裙子 衬衫 毛衣"),
    _family("大米 面粉 玉米 黄豆"),
    _family("一年级 二年级 三年级 四年级 五年级 六年级"),
    _family("甲数 乙数 丙数"),
    _family("甲队 乙队 丙队"),
    _family("甲班 乙班 丙班"),
    _family("甲仓 乙仓 丙仓"),
    _family("客车 货车 轿车 面包车"),
    _family("三月份 四月份 五月份 六月份 九月份 十月份"),
    _family("桌子 椅子 书架 凳子"),
    _family("电视机 洗衣机 电冰箱 空调 电风扇"),
    _family("笔记本 练习本 日记本 文具盒 书包"),
    _family("大象 老虎 狮子 长颈鹿 河马"),
    _family("一班 二班 三班 四班"),
    _family("美术 音乐 舞蹈 书法 航模 合唱", "(?!小?组|队|兴趣)"),
)
