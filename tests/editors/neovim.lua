-- Run in a headless Neovim that has the manual's set-up, in a folder that holds game.bas.

local function ask(method, line, character, more)
  local parameters = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = line, character = character } }
  local _, answer = next(vim.lsp.buf_request_sync(0, method, vim.tbl_extend("error", parameters, more or {}), 30000))
  return answer.result
end

local function test()
  vim.cmd("edit game.bas")
  assert(vim.wait(30000, function() return #vim.diagnostic.get(0) > 0 end), "no diagnostic came")
  local note = vim.diagnostic.get(0)[1]
  assert(note.message:find("did you mean SCORE"), note.message)
  assert(vim.fn.getline(2):sub(note.col + 1, note.end_col) == "scroe", "the diagnostic is in the wrong columns")

  vim.api.nvim_buf_set_text(0, 1, note.col, 1, note.end_col, { "score" })
  assert(vim.wait(30000, function() return #vim.diagnostic.get(0) == 0 end), "the diagnostic stayed")
  assert(ask("textDocument/hover", 0, 17).contents.value:find("COLOR4"), "the hover does not name the address")

  vim.lsp.util.apply_workspace_edit(ask("textDocument/rename", 0, 4, { newName = "points" }), "utf-16")
  vim.cmd("write")
end

local is_well, why = pcall(test)
if not is_well then io.stderr:write(why, "\n") end
vim.cmd(is_well and "quitall" or "cquit")
