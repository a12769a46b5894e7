// coverage.py around a copy's Django server, which writes its lines down ten times a second.
import { readFileSync, writeFileSync } from "node:fs";

/** Gives the function that lists each statement, with whether it has run. */
export function coveragePy(cwd, sources) {
  writeFileSync(
    `${cwd}/measured.py`,
    `import coverage, json, os, runpy, threading, time
measure = coverage.Coverage(data_file=None, include=${JSON.stringify(sources)})
def write():
    while True:
        time.sleep(0.1)
        lines = {path: measure.analysis2(path) for path in ${JSON.stringify(sources)}}
        with open("../lines.new", "w") as file:
            json.dump([{"path": path, "line": line, "column": 0, "ran": line not in each[3]} for path, each in lines.items() for line in each[1]], file)
        os.replace("../lines.new", "../lines.json")
measure.start()
threading.Thread(target=write, daemon=True).start()
runpy.run_path("manage.py", run_name="__main__")
`,
  );
  writeFileSync(`${cwd}/Procfile`, "web: python measured.py runserver --noreload 127.0.0.1:$PORT\n");
  return () => JSON.parse(readFileSync(`${cwd}/../lines.json`, "utf8"));
}
