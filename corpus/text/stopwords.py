"""Function words, which say nothing about a topic. The Chinese ones are written as `fold` leaves them."""

ENGLISH = frozenset(
    """
    a about above across after again against all almost along already also although always am among an and another any
    anyone anything are aren around as at be because been before being below between both but by can cannot could couldn
    did didn do does doesn doing don down during each either else even ever every few for from further had hadn has hasn
    have haven having he her here hers herself him himself his how however i if in into is isn it its itself just least
    less ll many may me might more most mr mrs ms much must my myself nbsp neither no nor not now of off often on once
    one only onto or other others our ours ourselves out over own per quite rather re said same say says shall she
    should shouldn since so some something still such than that the their theirs them themselves then there therefore
    these they this those though through thus to too toward towards under until up upon us ve very via was wasn we were
    weren what when where whether which while who whom whose why will with within without would wouldn yet you your
    yours yourself
    """.split()  # noqa: SIM905
)

CHINESE = frozenset(
    """
    的 地 得 了 着 过 是 在 有 和 与 及 或 而 但 并 也 都 就 还 又 再 才 很 更 最 太 不 没 未 无 非 把 被 让 给 对
    向 从 到 于 以 为 由 因 将 会 能 可 要 应 该 这 那 此 其 之 所 者 等 各 每 某 我 你 您 他 她 它 们 谁 吗 呢 吧
    啊 呀 个 些 上 下 中 内 里 前 后 时 来 去 说 已 曾 正 则 即 却 只 仅 如 若 虽 且 至 据 按 比 跟 同 一 二 两 三
    几 多 称 较 仍 便 使 我们 你们 他们 她们 它们 咱们 自己 大家 这个 那个 这些 那些 这样 那样 这种 那种 这里 那里
    这么 那么 这是 这次 这一 什么 怎么 怎样 如何 为什么 哪些 哪里 一个 一些 一种 一样 一直 一定 一般 有些 有的 有关
    所有 任何 每个 其他 其它 其中 其实 以及 或者 并且 而且 但是 可是 不过 然而 虽然 尽管 因为 所以 因此 由于 如果
    只要 只有 只是 即使 无论 不论 不管 不仅 不但 于是 然后 此外 另外 同时 对于 关于 至于 根据 按照 通过 为了 除了
    随着 作为 已经 曾经 正在 将会 还是 还有 就是 也是 都是 不是 而是 没有 不会 不能 可以 可能 能够 应该 必须 是否
    非常 十分 比较 更加 甚至 仍然 依然 之后 之前 之间 之一 以后 以前 以来 以上 以下 目前 现在 当时 时候 表示 认为
    指出 进行 方面 来说 的话 等等 如此 从而 以便
    """.split()  # noqa: SIM905
)
