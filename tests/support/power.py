"""Power cuts, which a kill does not imitate: replays system calls onto a forgetful disk.

A write lasts once its file is synced; till then any of its sectors may be lost. Changes of name
reach the disk in order, and last once a folder that they touch is synced.
"""

import re
from pathlib import Path
from random import Random

CALLS = (
    "openat,write,pwrite64,ftruncate,fsync,fdatasync,sendto,"
    "?rename,renameat,renameat2,?unlink,unlinkat,?mkdir,mkdirat,?rmdir"
)
SECTOR = 512
FOLDER = None


def traced(log, *command):
    options = f"-f --seccomp-bpf -qq -y -xx -s 10000000 -e status=successful -e trace={CALLS}"
    return ["strace", *options.split(), "-o", *map(str, (log, *command))]


class _File:
    def __init__(self, content=b""):
        self.synced, self.pending, self.size = content, [], len(content)

    def change(self, offset, data):
        """With no data, it is cut at that offset."""
        self.pending.append((offset, data))
        self.size = offset if data is None else max(self.size, offset + len(data))

    def content(self, lasts):
        content = bytearray(self.synced)
        for offset, data in self.pending:
            if data is None and lasts():
                content = content[:offset].ljust(offset, b"\0")
            for start in range(0, len(data or b""), SECTOR):
                if lasts():
                    sector, at = data[start : start + SECTOR], offset + start
                    content.extend(bytes(max(0, at - len(content))))
                    content[at : at + len(sector)] = sector
        return bytes(content)


class Disk:
    """Make it before the process starts, when all that is in `root` counts as synced."""

    def __init__(self, root):
        self._root = root
        found = {p: _File(p.read_bytes()) if p.is_file() else FOLDER for p in root.rglob("*")}
        self._listings = [(found, set())]  # since the last that is sure; with the folders touched

    def cuts(self, log, answer, lying_about=None):
        """Yields how many answers had been given, and the files left, for cuts at every stage."""
        answers, rng, seen = 0, Random(1), set()
        for call, texts, arguments in _calls(log):
            answered = call in ("write", "sendto") and texts[-1].startswith(answer)
            answers += answered
            if answered or call in ("fsync", "fdatasync"):
                for listing, lasts in [
                    (self._listings[0], lambda: False),
                    (rng.choice(self._listings), lambda: rng.random() < 0.9),
                ]:
                    left = {
                        path.relative_to(self._root): file and file.content(lasts)
                        for path, file in listing[0].items()
                    }
                    if (key := hash((answers, *left.items()))) not in seen:
                        seen.add(key)
                        yield answers, left
            if not ("sync" in call and lying_about and texts[0].endswith(lying_about)):
                self._carry_out(call, texts, arguments)

    def _carry_out(self, call, texts, arguments):
        names = self._listings[-1][0]
        if call in ("write", "pwrite64", "ftruncate", "fsync", "fdatasync"):
            return self._use(call, Path(texts[0].decode(errors="replace")), texts[-1], arguments)
        paths = [] if call == "sendto" else [Path(text.decode()) for text in texts]
        if "at" in call:  # each name follows the folder that it is relative to
            paths = [folder / name for folder, name in zip(paths[::2], paths[1::2], strict=True)]
        if not paths or self._root not in paths[0].parents or paths[0].name.endswith("-shm"):
            return None
        path, changed = paths[0], dict(names)
        if call.startswith("rename"):
            for old in [each for each in names if path in (each, *each.parents)]:
                changed[paths[1] / old.relative_to(path)] = changed.pop(old)
        elif call.startswith(("unlink", "rmdir")):
            del changed[path]
        elif path not in names:
            changed[path] = FOLDER if call.startswith("mkdir") else _File()
        elif "O_TRUNC" in arguments:
            names[path].change(0, None)
        if changed != names:
            self._listings.append((changed, {each.parent for each in paths}))
        return None

    def _use(self, call, path, data, arguments):
        file = self._listings[-1][0].get(path)
        if file is FOLDER:
            touching = [n for n, (_, touched) in enumerate(self._listings) if path in touched]
            if "sync" in call and touching:
                del self._listings[: touching[-1]]
        elif "sync" in call:
            file.synced, file.pending = file.content(lambda: True), []
        else:
            offset = file.size if call == "write" else int(arguments.rpartition(" ")[2])
            file.change(offset, None if call == "ftruncate" else data)


def _calls(log):
    for line in log.read_text().splitlines():
        if found := re.match(r"\d+ +(\w+)\((.*)\) += \d", line):
            texts = re.findall(r'[<"]([\\x0-9a-f]*)[>"]', found[2])
            yield found[1], [bytes.fromhex(text.replace("\\x", "")) for text in texts], found[2]


def lay_out(files, root):
    root.mkdir()
    for path, content in sorted(files.items()):
        (root / path).mkdir() if content is FOLDER else (root / path).write_bytes(content)
    return root
