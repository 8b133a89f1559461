"""Blocks of each format, from which the tests make documents.

A word shows what is to become of it: 蓝球 is found and fixed, 兰球 is found and left to a person, 栏球 is not prose.
"""

MARKDOWN = [
    "一场蓝球比赛。",
    "一场**蓝**球比赛，一场*蓝球*比赛，一场~~蓝球~~比赛。",
    "他说**“蓝球”**很好，一场==蓝==球比赛。",
    "一场蓝\n球比赛。",
    "> 一场蓝\n> 球比赛。",
    "一场栏  \n球比赛，一场栏\\\n球比赛，一场栏<br>球比赛。",
    "# 蓝球的规则\n\n蓝球的历史\n---",
    "## 蓝球赛程 {#栏球赛程}\n\n[看](#栏球赛程)",
    "[赛程](#甲%E5%85%B0球比赛)\n\n## 甲兰球比赛",
    "- 蓝球\n  - 蓝球\n\n1. [x] 蓝球\n\n   ```c++\n   栏球\n   ```",
    "正文\n\n    栏球\n\n~~~\n!!! note\n\n    栏球\n~~~",
    "| 蓝球 | `栏球` |\n|---|---|\n| 栏 | 球 |",
    "看`栏球`和``a ` 栏球``的蓝球，`{{`的蓝球`}}`。",
    '看[蓝球](栏球.md "栏球")和![蓝球](img/合影(1)/栏球.png)和[蓝球](<栏球 比赛>)和[蓝球](栏球 比赛.md)。',
    "看[兰球规则]、[兰球规则][]和[蓝球][栏球规则]。\n\n[兰球规则]: /栏球 '栏球'\n[栏球规则]: /a",
    "看[蓝球][栏球别处]和[@栏球]。",
    "若 a<b 则蓝球比赛，若 c>d 则不变。",
    "见https://example.com蓝球比赛，见 https://example.com/栏球 和 <https://a.org/栏球> 的蓝球。",
    "见 https://example.com/a_b_栏球?q=栏球&r=a栏球.html，蓝球比赛。",
    "打开兰球比赛.md 或 docs/兰球，蓝球用Node.js写。",
    "写 <?php 或 a <<< 蓝球 和 <code>\n\n蓝球\n\n```\n</code>\n```",
    "正文\n[a栏球]: /栏球",
    "一场&#x5170;球比赛 &amp; 蓝球 \\* 蓝球。",
    "注[^栏球]的蓝球[^栏球二]。\n\n[^栏球]: 蓝球\n\n    蓝球",
    "见[[栏球规则]]、[[栏球#栏球乙|蓝球]]和![[栏球.png]]的蓝球。",
    "| a |\n|---|\n| [[栏球\\|蓝球]] |",
    "标签 #兰球丙 和 %%栏球%% 蓝球。",
    "> [!NOTE] 蓝球栏\n> 球，蓝球。",
    "设 $栏球$ 和 $ \\text{栏球} $ 和 \\(x_{栏球}\\) 是蓝球，价格$5的蓝球和$6的。",
    "$$\n\\text{栏球}\n\n+ 栏球\n$$\n\n\\[\n栏球\n\\]\n\n\\begin{align}\n栏球\n\\end{align}",
    '!!! note "蓝球"\n\n    蓝球\n\n    ```\n    栏球\n    ```\n\n    ???+ tip\n        蓝球\n\n正文',
    '=== "蓝球"\n\n    蓝球\n\n        栏球\n\n正文',
    "价格 5$，蓝球是 6$。\n\n> !!! tip\n>\n>     蓝球",
    "术语\n:   蓝球\n\n    蓝球\n\n正文",
    "::: tip 蓝球栏\n球，蓝球\n:::\n\n:::{figure} 栏球\n蓝球\n:::",
    "```{note}\n:name: 栏球\n蓝球\n```\n\n```{code-block}\n栏球\n```",
    "{% post_link 栏球规则 %} 和 {{ page.栏球 | a: '栏球' }} 的蓝球。",
    '看[蓝球]({{< ref "栏球 a.md" >}})和[蓝球]({{ site.url }}/栏球)。\n\n[1]: {{< ref "栏球" >}}',
    '{{% notice title="栏球" %}}\n蓝球\n{{% /notice %}}',
    "{% highlight c %}\n栏球\n\n栏球\n{% endhighlight %}\n\n{{< highlight go >}}\n栏球\n{{< /highlight >}}",
    '{% include a.html\n   name="栏球" %}\n蓝球{: title="栏球"}',
    '--8<-- "栏球"\n\n<<< @/栏球',
    "<!-- 栏球\n\n栏球 -->\n\n一场蓝<!-- 栏球 -->球。",
    '<img alt="栏球"><code>栏球</code>和<kbd>栏球</kbd>的<b>蓝</b>球。',
    '<div title="栏球">\n  蓝球和`栏球`和[蓝球](栏球)\n</div>\n\n<pre>\n栏球\n\n栏球\n</pre>',
    "<details><summary>蓝球</summary>\n```\n栏球\n```\n</details>",
    "<table><tr><td>\n<pre>\n栏球\n\n栏球\n</pre>\n</td></tr></table>",
    '> <div\n> title="栏球">蓝球',
    '一个 <Badge :text="栏球" @click="go(\'栏球\')" /> 蓝球。\n\n<script setup>\nlet a = "栏球"\n</script>',
    "资料/兰球比赛/照片.png 和 D:\\资料\\兰球 和 资料/兰球/照片 和 /兰球 和 ~/a/兰球 和 兰球/照片/ 都在。",
    "看兰球报名表（最终版）.docx、《兰球》.PDF、兰球 (1).7z、兰球v1.2.xlsx、兰球_id、兰球@example.org。",
    "足球/蓝球都行，蓝球/足球也行，蓝球用.NET写，蓝球见README.md。",
    "一场蓝\u200b球，一场蓝\u2060**球**，一场蓝&shy;球，一场蓝\u200d球。",
    "(栏球)=\n蓝球\n\n见 {ref}`栏球`。",
    ":::{note}\n:name: 栏球\n蓝球\n:::\n\n::: mermaid\n栏球\n:::\n\n::: {.callout-note}\n蓝球\n:::",
    "import A from './栏球'\n\n<Tabs values={[{a: () => '栏球'}]}>蓝球</Tabs>",
]

MDX = [
    "import {A,\n  B} from './栏球'\nexport const a = {\n\n  b: '栏球'}",
    "一场{props.栏球}的**蓝**球{/* 栏球 */}比赛，`{`的蓝球`}`。",
    "<Tabs\n  values={[{label: '栏球', on: () => 1}]}\n  {...rest}>\n    <Tab a=\"栏球\">\n\n"
    "        一场蓝\n        球\n\n        ```js\n        栏球\n        ```\n\n    </Tab>\n</Tabs>",
    "export const c = [\n  '栏球]',\n\n  (`\n\n栏球`),\n\n  '栏球'\n]\n\n蓝球",
    "<>蓝球</>和<code>栏球</code>和<Code />的蓝球，若 a<b 则蓝球。",
    "{list.map(a => {\n  return '栏球'\n})}",
    "- 蓝球\n    - [蓝球](栏球)",
    ":::note[蓝球]\n蓝球\n:::",
]

HTML = [
    "<p>一场<b>蓝</b>球比赛，一场蓝\n  球比赛。</p>",
    "<ul><li>栏<li>球</ul><p>栏<br>球</p><a href=a>栏</a>\n<a href=b>球</a>",
    '<img src="栏球.jpg" alt="兰球" data-a="栏球"><a href="栏球" title=\'兰球\'>蓝球</a>',
    "<p>用<code>栏<i>球</i></code>的蓝球<pre>栏球\n\n<span>栏球</span></pre>",
    "<script>if (a<b) c = '<p>栏球</p>' // 栏球\n</script><style>a::after {content: '栏球'}</style>",
    "<!-- 栏球 --><![CDATA[栏球]]><textarea>栏球</textarea><title>蓝球</title>",
    "<p>若 a<b 则蓝球，若 c>d 则&#20848;球&nbsp;和 R&D 的蓝球。</p>",
    '<p>{{ 栏球 }}的蓝球{% if a > "栏球" %}蓝球<?php echo "栏球" ?><%= 栏球 %></p>',
    '<a href="{{ url("栏球") }}">蓝球</a>',
    "<p><ruby>蓝<rt>栏球</rt></ruby>球</p>",
    '<div translate="no"><div>栏球</div>栏球</div><div class="mermaid">栏球</div>',
    '<ul><li translate="no"><p>栏球<ul><li>栏球</ul>栏球<li>蓝球<li translate="no">栏球</ul>蓝球',
    '<p translate="no">栏球<p>蓝球<table><tr><td><pre>栏球</td><td class="math">栏球<tr><td>蓝球</table>',
    '<input type="submit" value="兰球"><input value="栏球"><meta property="og:title" content="兰球">',
    '<select><option>兰球</option><option value="栏球">蓝球</option></select>',
    '<h2 id="栏球">蓝球</h2><a href="#栏球">蓝球</a>',
]

RST = [
    "一场\\ **蓝**\\ 球比赛，一场*蓝球*比赛，一场蓝\n球比赛。",
    "看 ``栏球`` 和``栏球``和 `栏球` 和 :math:`栏球` 和 |栏球| 的蓝球 [#栏球]_ 用my_var。",
    "见 :ref:`蓝球 <栏球>`、:doc:`栏球`、`蓝球网站 <http://a.org/栏球>`_ 和 `兰球规则`_ 和 兰球_ 。",
    ".. _栏球:\n.. _栏球二: http://a.org/栏球\n\n.. 栏球\n   栏球",
    "乙兰球比赛\n==========\n\n见 `乙兰球比赛`_。",
    "蓝球::\n\n\t栏球\n\n蓝球\t蓝球\n\n>>> 栏球",
    ".. image:: images/栏球.png\n   :alt: 栏球\n\n.. include:: 栏球\n\n.. toctree::\n   :caption: 蓝球\n\n   栏球",
    ".. code-block:: c\n\n   栏球\n\n.. math::\n\n   栏球\n\n.. unheard-of:: 栏球\n\n   栏球",
    ".. note:: 一场蓝\n   球\n\n   蓝球\n\n   .. code::\n\n      栏球\n\n.. warning::\n   :name: 栏球\n\n   蓝球",
    ".. figure:: 栏球.png\n\n   蓝球\n\n.. py:function:: 栏球(a)\n\n   :param a: 蓝球",
    "- 蓝球\n\n  #. 蓝球\n- .. image:: 栏球\n\n蓝球\n   蓝球\n\n| 蓝球\n| 蓝球",
    ".. csv-table::\n   :file: 栏球\n\n   a, 蓝球",
    ".. list-table:: 蓝球\n\n   * - 蓝球\n     - ``栏球``",
    ".. |甲| replace:: 蓝球\n.. |乙| image:: 栏球.png\n\n.. [1] 蓝球",
    ".. glossary::\n\n   兰球\n      蓝球",
]
# A fix here must keep the width.
RIGID_RST = [
    "========\n蓝球比赛\n========\n\n蓝球\n----",
    "+----------+------+\n| ``栏球`` | 蓝球 |\n+==========+======+\n"
    "| 一场蓝   | 蓝球 |\n| 球       |      |\n+----------+------+",
    "====  ====\n蓝球  蓝球\n====  ====\n栏    球\n蓝球  蓝球\n====  ====",
]

LATEX = [
    "一场\\textbf{蓝}球比赛，一场{\\bfseries 蓝}球比赛，一场蓝%栏球\n  球比赛，一场蓝\n球。",
    "\\section[蓝球]{蓝球}\\label{栏球}见\\ref{栏球}和\\cite[栏球]{栏球}的蓝球\\footnote{蓝球}。",
    "\\includegraphics[width=栏球]{栏球}\\input{栏球}\\href{http://a/%20栏球}{蓝球}\\url{a%栏球}蓝球",
    "设$栏球$和\\(栏球\\)和\\[栏球\\]和$$栏球$$是蓝球，50\\%的蓝球\\$蓝球。",
    "\\begin{equation*}\\text{栏球}\\end{equation*}\\begin{verbatim}\n栏球 { % $\n\\end{verbatim}蓝球",
    "用\\verb|栏球%{|和\\lstinline!栏球!和\\texttt{栏球}和\\mintinline{c}{栏球}的蓝球。",
    "\\begin{itemize}\\item[蓝球] 栏\\item球\\item蓝球\\end{itemize}",
    "\\begin{tabular}{cc}栏&球\\\\\\multicolumn{2}{c}{蓝球}\\end{tabular}",
    "\\mine[兰球]{兰球}{\\emph{兰球}}的蓝球，\\LaTeX 的蓝球\\textcolor{栏球}{蓝球}\\hyperref[栏球]{蓝球}",
    "\\newcommand{\\a}[1]{兰球}\\iffalse 栏球\\fi",
    "\\lstnewenvironment{shell}{}{}\n\\begin{shell}\n栏球\n\\end{shell}",
    "\\input 栏球\n\\mint{c}|栏球|\\mintinline[a]{c}!栏球!\\url|栏球|\\path+栏球+\\Verb|栏球|\\verb*|栏球|蓝球",
    "\\begin{tcblisting}{}\n栏球\n\\end{tcblisting}\\begin{mine}\n兰球\\begin{center}兰球\\end{center}\\end{mine}蓝球",
    "\\newtheorem{claim}{}\\begin{claim}\n蓝球\\end{claim}\\MakeShortVerb{\\|}蓝球|兰球|",
    "\\begin{frame}{蓝球}蓝球\\end{frame}",
]

PO = [
    '# 栏球\n#: 栏球.c:1\nmsgctxt "栏球"\nmsgid "栏球"\nmsgstr "蓝球"',
    'msgid ""\n"栏球"\nmsgstr ""\n"一场蓝"\n"球，栏\\n球，\\"蓝球\\""\n"Note: 蓝球"',
    'msgid "a"\nmsgid_plural "栏球"\nmsgstr[0] "%(栏球)s的蓝球"\nmsgstr[1] "{栏球}的蓝球"',
    'msgid "b" \n  msgstr "见 :ref:`栏球` 和<a href=\\"栏球\\">蓝球</a>"  ',
    '#~ msgid "c"\n#~ msgstr "栏球"',
    'msgid ""\nmsgstr ""\n"Last-Translator: 栏球\\n"',
]

SRT = [
    "5\n00:00:01,000 --> 00:00:02,000\n\n蓝球\n\n蓝球\n\n6\n00：00：03，000 -> 00：00：04，000\n蓝球",
    "1\n00:00:01,000 --> 00:00:02,000\n一场<i>蓝</i>球，一场蓝\n球",
    '2\n00:00:03,000 --> 00:00:04,000\n{\\an8}<font face="栏球">蓝球</font>，若 a<b 则蓝球，若 c>d',
    "3\n00:00:05,000 --> 00:00:06,000\n- 栏\n- 球\n\n4\n00:00:07,000 --> 00:00:08,000\n蓝球栏",
]
VTT = [
    "NOTE 栏球\n栏球",
    "STYLE\n::cue(v[voice=栏球]) {}",
    "栏球\n00:01.000 --> 00:02.000 region:栏球\n<v 栏球>一场蓝<00:01.500><c.栏球>球</c> &amp; 蓝球",
]

PYTHON = [
    "# 蓝球\nrow['兰球'] = 栏球  # 蓝球",
    'def f():\n    """兰球\n\n    # 兰球\n    """',
    'a = f"{栏球}的兰球\\n栏" "# 兰球" + "\\u5170球"',
    '# 用`栏球`的蓝球，print("兰球")，见 https://a.org/栏球',
    "# 这个周末天气不错，学校的操场上来了很多同学和老师，大家都在看蓝\n# 球比赛。\n# 栏\n# 球",
]
JAVASCRIPT = [
    "/**\n * 蓝球\n * @param {栏球} a 蓝球\n */\nlet 栏球 = '// 兰球' // 蓝球",
    "a = `兰球 ${栏球}\n/* 兰球 */` + /栏球/.test(b) /* 蓝球 */",
]
C = [
    '#include "栏球.h"\n#define A "栏球" // 蓝球',
    'int f(void) { return g("兰球 \\\n// 兰球"); /* 蓝球 */ }',
    "#if 0\n栏球\n#endif",
]
RUST = ['/// 蓝球\n//! 蓝球\nfn f() { let a = r#"// 兰球"#; } // 蓝球']
BASH = [
    "# 蓝球\necho '# 兰球' 栏球#栏球\ncat <<END\n# 兰球\nEND",
    'cat <<"A-B"\n# 兰球\nA-B\n# 蓝球\ncat << \\C\n# 兰球\nC',
]
JSON = ['{"栏球": ["兰球", {"栏球": "\\u5170\\u7403 // 兰球"}]}', "// 蓝球"]
YAML = [
    "栏球: 兰球 # 蓝球",
    '"栏球": "兰球 # 兰球"\n# 蓝球',
    "a: |\n  一场兰\n  球\n  # 兰球\nb:\n  - 兰球\n  - {栏球: '兰球'}\n  - &c 兰球",
]
XML = ['<a b="兰球"><![CDATA[兰球<p>兰球</p>]]>兰球<!-- <![CDATA[栏球]]> --></a>']
VUE = ['<i18n>\n{"兰球": 1}\n</i18n>', '<template lang="pug">\np(v-if="a==\'兰球\'")\n</template>']
VUE += ['<template><p :a="b > 栏球">{{ 栏球 }}蓝球</p></template>', "<script>\nlet a = '兰球' // 蓝球\n</script>"]
TEXT = [
    "蓝球，见 http://a.org/栏球 的**蓝球**",
    "栏\n球\n栏\n球",
    "明天下午学校有一场蓝\n球比赛。",
    "一个不算短的标题栏\n球是这一段的第一个字，它比标题长得多。",
]

ASCIIDOC = [
    "== 蓝球\n\n一场**蓝**球，一场 *蓝球* 和_蓝_球和[.栏球]#蓝#球，一场蓝\n球，栏 +\n球。",
    "用`栏球`和 ``栏球`` 和 +栏球+ 和 +++栏球+++ 和 pass:[栏球] 和 `a\n栏球` 和 {栏球} 的蓝球，C++的蓝球和C++。",
    '见 https://a.org/栏球[蓝球^] 和 link:栏球.pdf[蓝球,role=栏球] 和 xref:栏球.adoc#栏球甲["蓝球",id=栏球] 的蓝球。',
    "见<<栏球乙>>和<<栏球乙,蓝球>>和[[栏球丙]]和(((栏球)))和 image:栏球 a.png[栏球] 和 kbd:[栏球] 和 stem:[栏球]。",
    "一场蓝球footnote:[蓝球]，menu:栏球[栏球]，&#20848;球，((兰球))。",
    "== 丁兰球\n\n见 <<_丁兰球>>。\n\n=== 戊兰球\n\n见<<戊兰球>>。\n\n[#栏球己]\n== 蓝球",
    ":imagesdir: 兰球\n:description: 一场蓝 \\\n球\n\nimage::栏球.png[栏球]\n\ninclude::栏球.adoc[]",
    "[source,c]\n.蓝球\n----\n栏球\n\n------\n栏球\n----\n<1> 蓝球\n\n....\n栏球\n....\n\n++++\n栏球\n++++",
    "[source]\n栏球\n栏球\n\n 栏球\n\n[plantuml]\n--\n栏球\n\n栏球\n--\n\n```c\n栏球\n```\n\n[stem]\n栏球",
    "// 栏球\n\n////\n栏球\n////\n\n[comment]\n栏球\n\nifdef::栏球[]\n蓝球\nendif::[]",
    "[NOTE]\n====\n蓝球\n\n[quote,栏球]\n____\n蓝球\n____\n====\n\nTIP: 蓝球",
    "* 蓝球栏\n** 球\n+\n----\n栏球\n----\n. [x] 蓝球\n  蓝球\n\n栏:: 球蓝球\n蓝球::\n  蓝球",
    '[cols="1,2a"]\n|===\n|栏 |球\n\n2+|蓝球\nl|栏球\na|\n----\n栏球\n----\n|`栏球` |蓝球\n|===',
    ',===\n兰球,栏,球\n,===\n\n[cols="1m"]\n|===\n|兰球\n|===',
]

ORG = [
    '#+title: 蓝球\n#+name: 栏球\n#+caption: 蓝球\n[[file:栏球.png]]\n\n#+include: "栏球"',
    "* TODO [#A] 蓝球 :栏球:\nSCHEDULED: <2020-01-01 三>\n:PROPERTIES:\n:ID: 栏球\n:END:\n一场蓝\n球。",
    "一场 *蓝球* 和 /蓝球/ 和*蓝*球，一场\u200b*蓝*\u200b球，栏\\\\\n球。",
    "用 =栏球= 和 ~栏球~ 和=栏球=和~栏球~，用 =a\n栏球= 和 src_c{栏球} 和 {{{m(栏球)}}} 和 @@html:栏球@@ 的蓝球。",
    "见[[栏球甲]]和[[file:栏球.org][蓝球]]和 <<栏球>> 和 [cite:@栏球] 和[fn:栏球]和[fn::蓝球]和 file:栏球 的蓝球。",
    "设 $栏球$ 和\\(栏球\\)和 \\ref{栏球} 是蓝球。\n\\[\n栏球\n\\]\n\n\\begin{align}\n栏球\n\n栏球\n\\end{align}",
    "* 乙兰球\n见[[*乙兰球][蓝球]]。\n** 丙兰球\n见[[丙兰球]]。",
    "#+BEGIN_SRC c :file 栏球\n栏球\n\n* 栏球\n#+END_SRC\n\n#+RESULTS:\n| 栏球 |\n\n: 栏球\n\n蓝球",
    "#+begin_example\n栏球\n#+end_example\n#+begin_export html\n栏球\n#+end_export\n# 栏球\n蓝球",
    "#+begin_quote\n蓝球\n#+end_quote\n#+begin_note\n蓝球\n#+end_note\n#+begin_comment\n栏球\n#+end_comment",
    "- [ ] 蓝球栏\n- 球 :: 蓝球\n  1. 一场蓝\n     球\n\n     #+begin_src c\n     栏球\n     #+end_src",
    "| 栏 | 球 |\n|---+---|\n| 蓝球 | =栏球= |\n#+TBLFM: 栏球",
    "#+TODO: 栏球(t) | 完成\n* 栏球 蓝球\n<<<丁兰球>>>是丁兰球。",
]

TYPST = [
    "= 蓝球栏\n球，一场*蓝*球，一场_蓝_球，一场蓝\n球，栏\\\n球，一场#text(red)[蓝]球。",
    "用`栏球`和```c 栏球```和$栏球 \\$ 栏球$的蓝球，\\#蓝球，\\u{5170}球，见 https://a.org 的蓝球。",
    "== 蓝球 <栏球>\n见 @栏球 和 @栏球[蓝球] 和 #ref(<栏球>) 和 #栏球 和 #a.栏球;蓝球。",
    '#import "兰球": 栏球\n#let 栏球(a) = {\n  栏球 + "兰球]" // 栏球\n\n  [蓝球]\n}\n#set text(font: "兰球"); 蓝球',
    '#figure(\n  image("兰球"),\n  caption: [蓝球[a]蓝球 #栏球],\n)\n#table([栏], [球])#link("兰球")[蓝球]',
    "#if 栏球 [蓝球] else if 栏球 { 栏球 } else [蓝球] 蓝球 #for 栏球 in (1, 2) [蓝球] #context 栏球.a() 蓝球",
    "// 栏球\n/* 栏球 /* 栏球 */ 栏球 */ 蓝球\n\n````\n栏球\n```\n````",
    "- 蓝球栏\n- 球\n+ 蓝球\n/ 栏:球，蓝球\n\n$ #box[$栏球$] 栏球 $",
    "#show heading: it => [蓝球 #it.栏球]\n#(栏球: 1).栏球 蓝球#footnote[蓝球]",
]

ASS = [
    "[Script Info]\n; 栏球\nTitle: 栏球\n[V4+ Styles]\nFormat: Name, Fontname\nStyle: 栏球,栏球",
    "Dialogue: 0,0:00:01.00,0:00:02.00,栏球,栏球,0,0,0,栏球,{\\fn栏球}蓝{\\b1}球,蓝球{栏球}，栏\\N球",
    "Comment: 0,0:00:01.00,0:00:02.00,a,,0,0,0,,栏球\nDialogue: Marked=0,0,0,a,,0,0,0,,{\\p1}栏球{\\p0}蓝球",
]

# A fix in an example's comment must keep the width.
EXAMPLES = {
    "markdown": [
        ":::{code-block} python\nx = '栏球'\n\ny = 1  # 蓝球\n:::\n\n::::{toctree}\n栏球\n::::\n\n蓝球",
        "```js {1} title='栏球'\n/* 蓝球 */ f('栏球 // 栏球') // 蓝球\n```\n\n```text\n# 栏球\n```",
        "> ```c++\n> // 蓝球\n> 栏球\n> ```\n\n- ```yaml\n  a: 栏球 # 蓝球\n  ```\n\n```diff\n-# 栏球\n```",
    ],
    "rst": [
        ".. code-block:: python\n   :name: 栏球\n\n   a = '栏球'  # 蓝球",
    ],
    "asciidoc": ['[source,c]\n----\nf("栏球"); // 蓝球\n----'],
    "org": ["#+begin_src python\nf('栏球')  # 蓝球\n#+end_src"],
    "typst": ["```py\nf('栏球')  # 蓝球\n```"],
}

BLOCKS = {
    "asciidoc": ASCIIDOC,
    "org": ORG,
    "typst": TYPST,
    "ass": ASS,
    "markdown": MARKDOWN,
    "mdx": MDX,
    "html": HTML,
    "rst": RST,
    "latex": LATEX,
    "po": PO,
    "srt": SRT,
    "vtt": VTT,
    "python": PYTHON,
    "javascript": JAVASCRIPT,
    "c": C,
    "rust": RUST,
    "bash": BASH,
    "json": JSON,
    "yaml": YAML,
    "vue": VUE,
    "xml": XML,
    "csv": ['兰球,栏,球;"栏""球,兰球"\t栏\n球'],
    "text": TEXT,
}
