'use strict';
// Whatever comes from the game goes into the page as text nodes and input values, and never as HTML.

const token = new URLSearchParams(location.search).get('token');
const byId = id => document.getElementById(id);
const sleep = milliseconds => new Promise(done => setTimeout(done, milliseconds));

const view = {
  status: null,
  types: {components: [], resources: []},
  chosen: null,         // An entity's id, or 'resources'.
  open: new Set(),      // The entities whose children show.
  folded: new Set(['Children', 'Parent']),
  limits: new Map(),    // How many of each list show.
  tab: 'changes',
  lookedAt: null,       // The tick whose changes show, where time cannot be controlled.
  logged: 0,
  posts: 0,
  drawn: null,          // The paused moment that the picture shows.
  seeking: null,        // The tick last asked for, until the game is there.
  isEdited: false,      // Since the last step, so that the timeline's next tick no longer follows.
};

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Rebuilds only if `shape` has changed, so that the focus and the scrolling stay. */
function rebuild(element, shape, build) {
  const key = JSON.stringify(shape);
  if (element.shape === key) return;
  element.shape = key;
  element.replaceChildren(...build());
}

let noticeTimer;
function notify(text) {
  Object.assign(byId('notice'), {textContent: text, hidden: false});
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => { byId('notice').hidden = true; }, 6000);
}

class Refusal extends Error {}

async function request(route, query = {}, options = {}) {
  const reply = await fetch(`/api/${route}?${new URLSearchParams(query)}`,
                            {...options, headers: {'Authorization': `Bearer ${token}`, 'Content-Type': 'application/json'}});
  if (!reply.ok) throw new Refusal((await reply.json().catch(() => ({}))).error ?? reply.statusText);
  return reply;
}

const get = async (route, query) => (await request(route, query)).json();

/** False if it was refused. */
async function post(route, query, body = {}) {
  try {
    showStatus(await (await request(route, query, {method: 'POST', body: JSON.stringify(body)})).json());
    byId('notice').hidden = true;
    ++view.posts;
    return true;
  } catch (error) {
    notify(error.message.replace(/^edit:1: /, ''));
    return false;
  }
}

const edit = change => post('edit', {}, change);

// Time

function showStatus(status) {
  view.status = status;
  const {first, last} = status.timeline ?? {first: status.tick, last: status.tick};
  byId('pause').textContent = status.isPaused ? 'Resume' : 'Pause';
  byId('pause').disabled = byId('step').disabled = !status.mayControlTime;
  byId('back').disabled = !status.mayControlTime || status.tick <= first;
  if (!byId('timeline').matches(':active'))
    Object.assign(byId('timeline'), {min: first, max: last, value: view.lookedAt ?? status.tick});
  const waiting = status.isPaused && status.pendingEdits > 0 ? ' · edits wait for a step' : '';
  byId('clock').textContent =
      `tick ${status.tick} · ${status.seconds.toFixed(2)} s · ${status.entities.toLocaleString('en')} entities${waiting}`;
}

/** While one is on its way, only the latest of further ones is kept. */
async function seek(tick) {
  const isBusy = view.seeking !== null;
  view.seeking = tick;
  for (let sent = null; !isBusy && sent !== view.seeking;) await post('seek', {tick: sent = view.seeking});
  if (!isBusy) view.seeking = null;
}

byId('pause').onclick = () => post(view.status.isPaused ? 'resume' : 'pause');
byId('back').onclick = () => seek(view.status.tick - 1);
byId('step').onclick = () => {
  const {tick, timeline, isPaused, pendingEdits} = view.status;
  const hasFuture = isPaused && tick < timeline?.last && pendingEdits === 0 && !view.isEdited;
  view.isEdited = false;
  return hasFuture ? seek(tick + 1) : post('step');
};
byId('timeline').oninput = ({target}) => {
  if (view.status.mayControlTime) return seek(Number(target.value));
  view.lookedAt = target.value === target.max ? null : Number(target.value);
};

// Entities

function choose(id) {
  view.chosen = id;
  Promise.allSettled([showTree(), showDetails()]);
}

async function listEntities(query) {
  const limit = view.limits.get(JSON.stringify(query)) ?? 100;
  const entities = [];
  let next = 0;
  while (next !== null && entities.length < limit) {
    const page = await get('entities', {...query, from: next, limit: limit - entities.length});
    entities.push(...page.entities);
    next = page.next;
  }
  for (const entity of entities) {
    if (entity.children > 0 && view.open.has(entity.id)) entity.list = await listEntities({parent: entity.id});
  }
  return {query, limit, entities, hasMore: next !== null};
}

function buildList({query, limit, entities, hasMore}) {
  const items = entities.map(({id, name, tag, children, list}) => {
    const twist = make('button', {className: 'twist', ariaLabel: 'Children', disabled: children === 0},
                       children === 0 ? '' : list ? '▾' : '▸');
    twist.onclick = () => {
      if (!view.open.delete(id)) view.open.add(id);
      showTree();
    };
    const item = make('button', {className: id === view.chosen ? 'item chosen' : 'item', onclick: () => choose(id)},
                      name || tag || 'Entity', ' ', make('span', {className: 'dim'}, id));
    return make('li', {}, make('div', {}, twist, item), list ? make('ul', {}, ...buildList(list)) : '');
  });
  const showMore = () => {
    view.limits.set(JSON.stringify(query), limit + 500);
    showTree();
  };
  if (hasMore) items.push(make('li', {}, make('button', {className: 'item dim', onclick: showMore}, 'Show more…')));
  if (items.length === 0) items.push(make('li', {className: 'dim'}, 'Nothing is found.'));
  return items;
}

let latestTree = 0;
async function showTree() {
  const turn = ++latestTree;
  byId('resources').classList.toggle('chosen', view.chosen === 'resources');
  const list = await listEntities({search: byId('search').value.trim()});
  if (turn === latestTree) rebuild(byId('tree'), [list, view.chosen], () => buildList(list));
}

byId('search').oninput = () => showTree();
byId('resources').onclick = () => choose('resources');

// Fields

function getKind({value, choices, isEntity, problem}) {
  if (problem) return 'problem';
  if (choices) return 'choice';
  if (isEntity) return 'entity';
  const isVector = Array.isArray(value) && value.length >= 2 && value.length <= 4 && value.every(Number.isFinite);
  if (isVector) return `vector${value.length}`;
  return typeof value === 'object' || String(value).includes('\n') ? 'json' : typeof value;
}

function buildEditors(kind, field) {
  if (kind === 'boolean') return [make('input', {type: 'checkbox'})];
  if (kind === 'choice') return [make('select', {}, ...field.choices.map(name => make('option', {}, name)))];
  if (kind === 'json') return [make('textarea', {spellcheck: false})];
  const count = kind.startsWith('vector') ? field.value.length : 1;
  return Array.from({length: count}, () => make('input', {type: 'text', spellcheck: false}));
}

/** What was typed is sent as it is, so that the game's own checks explain any mistake. */
function readEditors(kind, editors) {
  const texts = editors.map(editor => editor.value.replace(/^\s*(-?)\./, '$10.'));
  if (kind === 'boolean') return String(editors[0].checked);
  if (kind === 'entity' && texts[0].trim() === '') return 'null';
  if (['string', 'choice', 'entity'].includes(kind)) return JSON.stringify(editors[0].value);
  return kind.startsWith('vector') ? `[${texts.join(', ')}]` : texts[0];
}

function buildField(target, type, field) {
  const kind = getKind(field);
  const editors = buildEditors(kind, field);
  for (const editor of editors) {
    Object.assign(editor, {ariaLabel: `${type.name}.${field.name}`, disabled: !view.status.mayEdit});
    editor.oninput = () => { editor.isTyped = true; };
    editor.onblur = () => Object.assign(editor, {isTyped: false, ariaInvalid: null});
    editor.onchange = async () => {
      const json = `{${JSON.stringify(field.name)}: ${readEditors(kind, editors)}}`;
      const isTaken = await edit({...target, name: type.name, json});
      view.isEdited ||= isTaken;
      if (document.activeElement === editor) Object.assign(editor, {isTyped: !isTaken, ariaInvalid: String(!isTaken)});
    };
  }
  const extra = kind === 'entity' ? make('button', {className: 'link', onclick: () => editors[0].value && choose(editors[0].value)}, 'Show')
                                  : '';
  const row = make('div', {className: 'field'}, make('span', {title: field.description ?? field.name}, field.name),
                   make('div', {className: 'editors'}, ...editors, extra));
  row.show = ({value, problem}) => editors.forEach((editor, i) => {
    // A number that keeps changing could not be typed over.
    const isInUse = document.activeElement === editor && (editor.isTyped || !view.status.isPaused);
    if (isInUse && kind !== 'boolean') return;
    const text = kind === 'json' ? JSON.stringify(value) : String((kind.startsWith('vector') ? value[i] : value) ?? '');
    if (kind === 'boolean') editor.checked = value;
    else if (editor.value !== text) editor.value = text;
    if (problem) editor.placeholder = editor.title = problem;
  });
  return row;
}

function buildType(target, type) {
  const remove = make('button', {className: 'link', hidden: !target.entity || !view.status.mayEdit}, 'Remove');
  remove.onclick = () => edit({...target, kind: 'RemoveComponent', name: type.name});
  const block = make('details', {open: !view.folded.has(type.name)}, make('summary', {}, type.name, remove),
                     ...type.fields.map(field => buildField(target, type, field)));
  block.ontoggle = () => block.open ? view.folded.delete(type.name) : view.folded.add(type.name);
  return block;
}

function showTypes(target, types, known, others = []) {
  const getRank = ({name}) => ['Transform', 'NameComponent'].indexOf(name);
  types.sort((a, b) => getRank(b) - getRank(a));
  const shape = types.map(type => [type.name, type.fields.map(getKind)]);
  rebuild(byId('details'), [target, shape, others], () => [
    ...types.map(type => buildType(target, type)),
    ...others.map(name => make('p', {className: 'dim'}, `${name} is not in the Schema.`))]);
  const fields = types.flatMap(type => type.fields);
  byId('details').querySelectorAll('.field').forEach((row, i) => row.show(fields[i]));

  const absent = known.filter(name => !types.some(type => type.name === name));
  rebuild(byId('add'), absent, () => ['Add…', ...absent].map(name => make('option', {}, name)));
  byId('add').onchange = ({target: list}) => edit({...target, name: list.value}).then(() => { list.selectedIndex = 0; });
  byId('destroy').onclick = () => edit({...target, kind: 'DestroyEntity'});
  byId('add').hidden = !view.status.mayEdit || known.length === 0;
  byId('destroy').hidden = !view.status.mayEdit || !target.entity;
}

async function showDetails() {
  const chosen = view.chosen;
  if (chosen === null) return;
  try {
    const found = await get(chosen === 'resources' ? 'resources' : 'entity', {id: chosen});
    if (chosen !== view.chosen) return;
    byId('title').replaceChildren(found.resources ? 'Resources' : found.name || found.tag || 'Entity', ' ',
                                  make('span', {className: 'dim'}, found.id ?? ''));
    if (found.resources) showTypes({kind: 'SetResource'}, found.resources, view.types.resources);
    else showTypes({kind: 'SetComponent', entity: chosen}, found.components, view.types.components, found.undescribed);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId('title').textContent = error.message;
    showTypes({}, [], []);
  }
}

// The side

const cell = (className, ...children) => make('td', {className}, ...children);

const shorten = text => make('span', {title: text}, /^-?\d*\.\d{6,}$/.test(text) ? String(Number(Number(text).toPrecision(6))) : text);

async function showChanges() {
  const table = byId('changes');
  let found = {changes: []};
  try {
    found = await get('changes', view.lookedAt === null ? {} : {tick: view.lookedAt});
    table.caption.textContent = `Tick ${found.tick} made ${found.isCut ? 'at least ' : ''}${found.changes.length} changes.`;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    table.caption.textContent = `No changes can be shown: ${error.message}.`;
  }
  found.changes.sort((a, b) => (b.entity === view.chosen) - (a.entity === view.chosen));
  rebuild(table.tBodies[0], found, () => found.changes.map(({entity, name, type, field, before, after}) => make('tr', {},
      cell('', entity ? make('button', {className: 'link', onclick: () => choose(entity)}, name || entity) : ''),
      cell('', field ? `${type}.${field}` : type), cell('value dim', shorten(before)), cell('value', shorten(after)))));
}

async function showSystems() {
  const {systems} = await get('systems');
  const body = byId('systems').tBodies[0];
  rebuild(body, systems.map(({name}) => name), () => systems.map(({name, phase, isTickSystem}) => {
    const toggle = make('input', {type: 'checkbox', disabled: !isTickSystem || !view.status.mayEdit});
    toggle.onchange = () => edit({kind: toggle.checked ? 'EnableSystem' : 'DisableSystem', name});
    return make('tr', {}, cell('', make('label', {}, toggle, ' ', name)), cell('dim', isTickSystem ? phase : 'Each frame'),
                cell('number'), cell('number'));
  }));
  systems.forEach(({isEnabled, lastMs, meanMs}, i) => {
    const row = body.rows[i];
    if (view.status.pendingEdits === 0) row.querySelector('input').checked = isEnabled;
    row.cells[2].textContent = lastMs.toFixed(3);
    row.cells[3].textContent = meanMs.toFixed(3);
  });
}

async function showLog() {
  const {lines, next} = await get('log', {from: view.logged});
  view.logged = next;
  const log = byId('log');
  const pane = log.parentElement;
  const isAtEnd = pane.scrollHeight - pane.scrollTop - pane.clientHeight < 20;
  log.append(...lines.map(line => make('div', {}, line)));
  while (log.childElementCount > 1000) log.firstChild.remove();
  if (isAtEnd && lines.length > 0) pane.scrollTop = pane.scrollHeight;
}

async function showFrame() {
  // Drawing may be slow, and a paused game changes only when it is told to.
  const moment = view.status?.isPaused ? `${view.status.tick} ${view.posts}` : null;
  if (moment !== null && moment === view.drawn) return;
  view.drawn = moment;
  try {
    const picture = await (await request('frame')).blob();
    URL.revokeObjectURL(byId('frame').src);
    Object.assign(byId('frame'), {src: URL.createObjectURL(picture), hidden: false});
    byId('no-frame').textContent = '';
  } catch (error) {
    if (error instanceof Refusal) byId('no-frame').textContent = `There is no picture: ${error.message}.`;
  }
}

function showTab(tab) {
  view.tab = tab;
  for (const button of document.querySelectorAll('[data-tab]')) {
    button.classList.toggle('chosen', button.dataset.tab === tab);
    button.onclick = () => showTab(button.dataset.tab);
    byId(button.dataset.tab).hidden = button.dataset.tab !== tab;
  }
}

/** The game answers between frames, so what is slow to answer is asked for seldom. */
async function poll(show, milliseconds) {
  for (;;) {
    const start = performance.now();
    if (!document.hidden || show === showClock) await show().catch(() => {});
    const spent = performance.now() - start;
    await sleep(Math.max(milliseconds, show === showFrame && !view.status?.isPaused ? 5 * spent : spent));
  }
}

async function showClock() {
  try {
    showStatus(await get('status'));
  } catch (error) {
    notify(error instanceof Refusal ? error.message : 'The game does not answer. It may have ended.');
  }
}

showTab(view.tab);
poll(showClock, 200);
get('types').then(types => { view.types = types; });
poll(showTree, 1000);
poll(showDetails, 150);
poll(() => ({changes: showChanges, systems: showSystems, log: showLog})[view.tab](), 300);
poll(showFrame, 250);
