"""How fast the workshop is, in Chromium: `python benchmarks/workshop.py`.

Times are taken inside the page. The first load goes through a link throttled to 10 Mbit/s with 40 ms of latency.
"""

import gzip
import statistics
import sys
import threading
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from marelle.workshop import publish
from marelle.workshop.server import Server

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support import chromium
from support.browser import DESKTOP, Bench

SCHOOL_LINK = {"offline": False, "latency": 40, "downloadThroughput": 10e6 / 8, "uploadThroughput": 1e6}
ROUTINE = """\
Fonction compter{rank}(T : tableau[1..10] d'entiers, seuil : entier) : entier
Variables i, total : entier
Début
    total ← 0
    Pour i de 1 à 10 Faire
        Si T[i] > seuil et T[i] mod 2 = 0 Alors
            total ← total + T[i] * {rank}
        FinSi
    FinPour
    Retourner total
Fin
"""
SORT = """\
Variables T : tableau[1..60] d'entiers
tour, i, j, x : entier
Début
Pour tour de 1 à 36 Faire
    Pour i de 1 à 60 Faire
        T[i] ← aléa(1, 99)
    FinPour
    Pour i de 2 à 60 Faire
        x ← T[i]
        j ← i
        Tant que j > 1 et T[j - 1] > x Faire
            T[j] ← T[j - 1]
            j ← j - 1
        FinTantQue
        T[j] ← x
    FinPour
    Écrire "Tour", tour
FinPour
Fin"""

# `until(test)` resolves to the time at which a change of the page makes `test` true.
WATCH = """
window.until = (test) => new Promise((done) => {
    const observer = new MutationObserver(() => test() && (observer.disconnect(), done(performance.now())));
    observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
});
until(() => document.querySelector(".cm-content")).then(() => requestAnimationFrame(() => {
    document.querySelector(".cm-content").focus();
    document.execCommand("insertText", false, "// Essai ");
}));
window.progressShown = until(() => document.querySelector("[role=progressbar]"));
window.typed = until(() => document.querySelector(".cm-content")?.textContent.includes("// Essai"));
window.checked = until(() => document.querySelector(".problem-count span"));
"""
KEYSTROKE = """() => {
    const count = () => document.querySelector(".problem-count").textContent, before = count();
    const pressed = new Promise((done) => addEventListener("keydown", (key) => done(key.timeStamp), { once: true }));
    window.delay = Promise.all([pressed, until(() => count() !== before)]).then(([from, to]) => to - from);
}"""
STOP = """async () => {
    const stopped = until(() => document.querySelector(".console-head").textContent.includes("Arrêté"));
    const recording = until(() => document.body.textContent.includes("Enregistrement des étapes"));
    const from = performance.now();
    [...document.querySelectorAll("button")].find((button) => button.textContent === "Arrêter").click();
    return [(await stopped) - from, (await recording) - from];
}"""
FRAMES = """async (drags) => {
    const range = document.querySelector("input[type=range]"), gaps = [];
    for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 120; frame++) {
        if (drags) {
            range.value = Math.floor((range.max * frame) / 120);
            range.dispatchEvent(new Event("input"));
        }
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
    }
    return gaps;
}"""
SEEK = """async (position) => {
    const range = document.querySelector("input[type=range]"), from = performance.now();
    const shown = () => document.querySelector(".memory").textContent, before = shown();
    const changed = until(() => shown() !== before);
    range.value = position;
    range.dispatchEvent(new Event("input"));
    return (await changed) - from;
}"""


def tell(what, figure):
    print(f"{what:<58}{figure}", flush=True)


def spread(times):
    return f"median {statistics.median(times):.0f} ms, 95th percentile {statistics.quantiles(times, n=20)[-1]:.0f} ms"


def weight(site, names):
    return sum(min(len(site[name]), len(gzip.compress(site[name], 6))) for name in names)


def measure_loading(page, server):
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", SCHOOL_LINK)
    asked = []
    page.context.on("request", lambda request: asked.append(request.url.removeprefix(server.url) or "index.html"))
    page.goto(server.url)
    tell("Editor takes typing (target 1 s)", f"{page.evaluate('typed'):.0f} ms")
    tell("The engine's progress is shown", f"{page.evaluate('progressShown'):.0f} ms")
    tell("Engine ready, first check shown", f"{page.evaluate('checked') / 1000:.1f} s")
    Bench(page).run()
    names = set(asked) & set(server.site)
    early = [name for name in names if not name.startswith(("pyodide/", "assets/marelle-", "assets/worker-"))]
    tell("Compressed, before the engine (target 300 kB)", f"{weight(server.site, early) / 1e3:.0f} kB")
    tell("Compressed, before the first run (target 8 MB)", f"{weight(server.site, names) / 1e6:.2f} MB")
    page.reload()
    tell("Engine ready, on a second visit", f"{page.evaluate('checked') / 1000:.1f} s")


def measure_diagnostics(page):
    source = "".join(ROUTINE.format(rank=rank) for rank in range(27)) + "Début\nx ← 1\nÉcrire x"
    Bench(page).write(source + "\nFin")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("End")
    times = []
    for turn in range(20):
        # Each text is new, so that no cached analysis answers.
        for key in ("+", str(turn % 9 + 1)):
            page.wait_for_timeout(120 if times else 3000)
            page.evaluate(KEYSTROKE)
            page.keyboard.press(key)
            times.append(page.evaluate("delay"))
    tell(f"Keystroke to diagnostics, {source.count(chr(10)) + 2} lines (target 150 ms)", spread(times))


def measure_stop(page):
    bench = Bench(page)
    for name, body in (("loop", ""), ("output", "Écrire i\n")):
        bench.run(f"i ← 0\nTant que i ≥ 0 Faire\ni ← i + 1\n{body}FinTantQue", until="En cours…")
        tell(f"Frames during an endless {name}", spread(page.evaluate(FRAMES, False)))
        shown, ended = page.evaluate(STOP)
        tell(f"Stop in an endless {name} (target 200 ms)", f"shown in {shown:.0f} ms, run ended in {ended:.0f} ms")
        expect(bench.timeline).to_be_visible()


def measure_timeline(page):
    bench = Bench(page)
    bench.write(SORT)
    start = page.evaluate("performance.now()")
    bench.button("Pas à pas").click()
    expect(bench.timeline).to_have_value("0")
    steps = int(bench.timeline.get_attribute("max"))
    assert steps >= 100_000
    tell(f"Running and recording {steps:,} steps", f"{page.evaluate('performance.now()') - start:.0f} ms")
    tell("Jump to any step", spread([page.evaluate(SEEK, turn * 38_183 % steps) for turn in range(1, 41)]))
    tell("Frames while dragging the timeline", spread(page.evaluate(FRAMES, True)))


def main():
    expect.set_options(timeout=60_000)
    with Server(publish.assemble(), 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = chromium.launch(playwright).new_context(viewport=DESKTOP, service_workers="block").new_page()
        page.on("console", lambda message: message.type == "error" and print(message.text, file=sys.stderr))
        page.add_init_script(WATCH)
        measure_loading(page, server)
        for measure in (measure_diagnostics, measure_stop, measure_timeline):
            measure(page)
        server.shutdown()


if __name__ == "__main__":
    main()
