vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = { "*.bas", "*.BAS", "*.lst", "*.LST" },
  callback = function(event)
    Tbc = Tbc or (vim.lsp.start or vim.lsp.start_client)({ name = "tbc", cmd = { "tbc", "lsp" } })
    vim.lsp.buf_attach_client(event.buf, Tbc)
  end,
})
